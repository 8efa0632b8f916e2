#include "channel.hpp"

#include <cstdio>
#include <cstdlib>
#include <set>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace
{
constexpr size_t max_warnings = 1000; /* More than a model keeps. */

FILE *output;
std::set<std::string> warnings;
std::string first_sent;

void require(bool is_done)
{
    if (!is_done) std::_Exit(ASSIMP_EXIT_PROTOCOL);
}

std::string receive_sized(size_t size)
{
    std::string bytes(size, '\0');
    receive_bytes(bytes.data(), size);
    return bytes;
}
} // namespace

void open_channel()
{
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
    output = fdopen(dup(1), "wb");
    require(output && dup2(2, 1) >= 0);
}

void receive_bytes(void *out, size_t size) { require(std::fread(out, 1, size, stdin) == size); }

std::string receive_string()
{
    uint32_t size;
    receive_bytes(&size, sizeof size);
    return receive_sized(size);
}

void send_bytes(const void *bytes, size_t size)
{
    require(size == 0 || std::fwrite(bytes, 1, size, output) == size);
}

void send_string(std::string_view text)
{
    send_value(static_cast<uint32_t>(text.size()));
    send_bytes(text.data(), text.size());
}

void send_kind(uint32_t kind) { send_value(kind); }

std::optional<std::string> request_file(const std::string &name)
{
    send_kind(ASSIMP_READ_FILE);
    send_string(name);
    require(std::fflush(output) == 0);
    uint64_t size;
    receive_bytes(&size, sizeof size);
    if (size == ASSIMP_NO_FILE) return std::nullopt;
    return receive_sized(static_cast<size_t>(size));
}

void warn(const std::string &message)
{
    if (warnings.size() == max_warnings || !warnings.insert(message).second) return;
    if (first_sent.empty()) first_sent = message;
    send_kind(ASSIMP_WARNING);
    send_string(message);
}

const std::string &first_warning() { return first_sent; }

void refuse(vrc_status status, size_t line, const std::string &message)
{
    send_kind(ASSIMP_ERROR);
    send_value(assimp_error{static_cast<uint32_t>(status), static_cast<uint32_t>(line)});
    send_string(message);
    close_channel();
}

void close_channel()
{
    require(std::fflush(output) == 0);
    std::_Exit(EXIT_SUCCESS);
}

std::string quote(std::string_view text) { return '"' + std::string(text.substr(0, 48)) + '"'; }
