#include "limits.hpp"

#include "import/assimp/protocol.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <new>

#ifdef _WIN32
void set_limits(uint64_t) {}
void allow_time_for(uint64_t) {}
#else
#include <sys/resource.h>

namespace
{
constexpr uint64_t base_memory = 32 << 20; /* Covers the data of the program's libraries. */
constexpr uint64_t base_seconds = 10, bytes_per_second = 256 << 10;

void set_soft_limit(int resource, uint64_t value)
{
    rlimit limit;
    if (getrlimit(resource, &limit) != 0) return;
    limit.rlim_cur = static_cast<rlim_t>(std::min<uint64_t>(value, limit.rlim_max));
    setrlimit(resource, &limit);
}
} // namespace

void set_limits(uint64_t max_memory)
{
    std::set_new_handler([] { std::_Exit(ASSIMP_EXIT_MEMORY_LIMIT); });
    std::signal(SIGXCPU, [](int) { std::_Exit(ASSIMP_EXIT_TIME_LIMIT); });
    set_soft_limit(RLIMIT_CORE, 0);
    if (ASSIMP_LIMITS_MEMORY) set_soft_limit(RLIMIT_DATA, max_memory + base_memory);
}

void allow_time_for(uint64_t file_size)
{
    static uint64_t total_size;
    total_size += file_size;
    set_soft_limit(RLIMIT_CPU, base_seconds + total_size / bytes_per_second);
}
#endif
