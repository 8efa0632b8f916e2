/* The only files that Assimp sees: those that the library sends, decoded and rewritten. */
#ifndef VRC_IMPORT_ASSIMP_FILES_HPP
#define VRC_IMPORT_ASSIMP_FILES_HPP

#include "channel.hpp"
#include "rewrite.hpp"

#include <assimp/IOSystem.hpp>
#include <map>
#include <memory>

struct prepared_file : rewritten_file {
    std::string extension; /* Of the format that it was rewritten as, or empty. */
};

class library_files : public Assimp::IOSystem
{
  public:
    explicit library_files(uint64_t triangle_limit) : max_triangles(triangle_limit) {}

    /* Null for a file that is missing or not allowed. */
    const prepared_file *find(const std::string &name) const;

    /* Makes a file that has been found known by a second name. */
    void add_alias(const std::string &alias, const std::string &name) { files[alias] = files[name]; }

    bool Exists(const char *name) const override { return find(name); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream *Open(const char *name, const char *mode) override;
    void Close(Assimp::IOStream *stream) override;

  private:
    uint64_t max_triangles;
    mutable std::map<std::string, std::shared_ptr<prepared_file>> files;
};

#endif
