/* The program's end of the connection to the library. Any failure to read or write ends the program. */
#ifndef VRC_IMPORT_ASSIMP_CHANNEL_HPP
#define VRC_IMPORT_ASSIMP_CHANNEL_HPP

#include "import/assimp/protocol.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <vrcollide/core.h>

/* Takes over standard input and output. What Assimp prints then goes to standard error. */
void open_channel();

void receive_bytes(void *out, size_t size);
std::string receive_string();

void send_bytes(const void *bytes, size_t size);
void send_string(std::string_view text);
void send_kind(uint32_t kind);

template <typename T> void send_value(const T &value) { send_bytes(&value, sizeof value); }

template <typename T> void send_array(const std::vector<T> &items)
{
    send_bytes(items.data(), items.size() * sizeof(T));
}

/* A file's bytes, if it exists and the library's sandbox allows it. */
std::optional<std::string> request_file(const std::string &name);

/* Sends each distinct warning once. */
void warn(const std::string &message);

/* Empty if there was none. */
const std::string &first_warning();

/* Sends an error and ends the program. `line` is zero where it is unknown. */
[[noreturn]] void refuse(vrc_status status, size_t line, const std::string &message);

/* Ends the program without running destructors. */
[[noreturn]] void close_channel();

/* Text from a file, shortened and in quotes, for a message. */
std::string quote(std::string_view text);

#endif
