/* vrcollide-assimp reads one model with Assimp for libvrcollide-import, which starts it.
 *
 * Assimp aborts or crashes on some files, has no limits, and logs through a global. In a process of its own
 * it cannot end the caller, exceed the caller's limits, or mix the messages of two imports. */
#include "fbx.hpp"
#include "files.hpp"
#include "limits.hpp"
#include "scene.hpp"
#include "text.hpp"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <cstring>
#include <utility>

namespace
{
/* Assimp logs these for most files of their formats, though nothing that a model holds is lost. */
constexpr const char *harmless_messages[] = {"Skipping TCB animation info",
                                             "newer format version",
                                             "No material specified for subgroup",
                                             "no material assigned to mesh",
                                             "UVs are declared to be 3D",
                                             "BlendDNA: Did not find a field named",
                                             "<add reason>",
                                             "Ignored file of unknown type"};

/* After these, Assimp goes on with faces that the file does not have. */
constexpr const char *fatal_messages[] = {"OFF: Vertex index is out of range",
                                          "MDC vertex index is out of range",
                                          "Vertex index overflow",
                                          "Vertex index is outside",
                                          "UNREAL: vertex index out of range",
                                          "face record, index is out of range",
                                          "LWOB: face index is out of range",
                                          "Index overflow in",
                                          "in the header is incorrect"};

class warning_logger : public Assimp::NullLogger
{
    bool has_chosen_reader = false; /* For the model itself. */

    /* A LightWave or Irrlicht scene has its objects read by further importers, which have all of Assimp's
     * readers. Each announces the reader that it has chosen before it runs that reader. */
    void OnInfo(const char *message) override
    {
        if (!starts_with(message, "Found a matching importer") || !std::exchange(has_chosen_reader, true))
            return;
        for (const char *format : {"IFC", "glTF", "Wavefront"})
            if (std::strstr(message, format))
                refuse(VRC_ERROR_UNSUPPORTED, 0,
                       std::string("it includes a model in the format ") + format +
                           ", which is read only as a file of its own");
    }

    void OnWarn(const char *message) override
    {
        for (const char *words : harmless_messages)
            if (std::strstr(message, words)) return;
        for (const char *words : fatal_messages)
            if (std::strstr(message, words))
                refuse(VRC_ERROR_FORMAT, 0, "Assimp cannot read it: " + std::string(trim(message)));
        ::warn("Assimp: " + std::string(trim(message)));
    }

    void OnError(const char *message) override { OnWarn(message); }
};

/* Assimp also chooses a reader by a file's content, so withholding an extension would not keep a file from
 * it. */
void remove_reader(Assimp::Importer &importer, const std::string &extension)
{
    while (Assimp::BaseImporter *reader = importer.GetImporter(extension.c_str()))
        importer.UnregisterLoader(reader);
}

/* Assimp returns an empty scene for many files that it does not understand. An empty result is believed only
 * where Assimp found something else in the file, and reported no problem. */
void require_content(const aiScene &scene)
{
    bool has_lines = false;
    std::vector<const aiNode *> nodes;
    if (scene.mRootNode) nodes.push_back(scene.mRootNode);
    while (!nodes.empty()) {
        const aiNode &node = *nodes.back();
        nodes.pop_back();
        for (unsigned i = 0; i < node.mNumChildren; i++)
            if (node.mChildren[i]) nodes.push_back(node.mChildren[i]);
        for (unsigned i = 0; i < node.mNumMeshes; i++) {
            if (node.mMeshes[i] >= scene.mNumMeshes) continue;
            const aiMesh &mesh = *scene.mMeshes[node.mMeshes[i]];
            unsigned largest_face = 0;
            for (unsigned f = 0; f < mesh.mNumFaces; f++)
                largest_face = std::max(largest_face, mesh.mFaces[f].mNumIndices);
            if (mesh.mNumVertices && largest_face != 2) return;
            has_lines |= largest_face == 2;
        }
    }
    const bool has_other =
        has_lines || (!scene.mNumMeshes && (scene.mNumCameras || scene.mNumLights || scene.mNumAnimations));
    const std::string message = "Assimp finds no triangles or points in it";
    if (!first_warning().empty()) refuse(VRC_ERROR_FORMAT, 0, message + " (" + first_warning() + ")");
    if (!has_other) refuse(VRC_ERROR_FORMAT, 0, message);
    warn("it has no triangles or points");
}

[[noreturn]] void import(const assimp_request &request, const std::string &name)
{
    Assimp::Importer importer;
    auto *files = new library_files(request.max_triangles); /* The importer owns it. */
    importer.SetIOHandler(files);
    const prepared_file *file = files->find(name);
    if (!file) refuse(VRC_ERROR_IO, 0, "it cannot be read");
    files->add_alias(name + file->extension, name);

    for (const char *extension : {".ifc", ".obj", ".x"}) remove_reader(importer, extension);
    for (size_t i = importer.GetImporterCount(); i-- > 0;)
        if (const aiImporterDesc *info = importer.GetImporterInfo(i);
            starts_with(info->mName, "glTF2") ||
            (starts_with(info->mName, "glTF") && !ends_with(name, ".gltf")))
            importer.UnregisterLoader(importer.GetImporter(i));
    for (const char *extension : {".ply", ".stl", ".dxf"})
        if (file->extension != extension) remove_reader(importer, extension);

    /* Validation is off, because it refuses point clouds and empty meshes. Triangulation is off, so that
     * faces are triangulated in the same way as those of a .x file. */
    Assimp::DefaultLogger::set(new warning_logger);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    if (!importer.ReadFile(ends_with(name, file->extension) ? name : name + file->extension, 0))
        refuse(VRC_ERROR_FORMAT, 0, "Assimp cannot read it: " + std::string(trim(importer.GetErrorString())));
    aiScene &scene = *importer.GetOrphanedScene();
    require_content(scene);
    const double fbx_unit = correct_fbx_nodes(scene, file->bytes, request.keeps_coordinates);

    send_materials(scene);
    send_meshes(scene);
    send_nodes(scene);
    send_kind(ASSIMP_END);
    send_value(file->offset);
    send_value(fbx_unit > 0 ? fbx_unit : file->unit);
    close_channel();
}
} // namespace

int main()
{
    open_channel();
    assimp_request request;
    receive_bytes(&request, sizeof request);
    if (request.version != ASSIMP_PROTOCOL_VERSION) return ASSIMP_EXIT_PROTOCOL;
    set_limits(request.max_memory);
    try {
        import(request, receive_string());
    } catch (const std::exception &error) {
        refuse(VRC_ERROR_FORMAT, 0, std::string("Assimp cannot read it: ") + error.what());
    }
}
