/* The library's side of one run of vrcollide-assimp. protocol.h describes the messages. */
#ifndef VRC_IMPORT_ASSIMP_SESSION_H
#define VRC_IMPORT_ASSIMP_SESSION_H

#include "import/assimp/protocol.h"
#include "import/process/process.h"
#include "import/reader.h"
#include "model/polygon_mesh.h"

typedef struct embedded_image {
    const void *bytes;
    size_t size;
} embedded_image;

typedef struct assimp_session {
    loader *loader;
    graph *graph;
    child_process child;
    bool has_ended_early; /* The program's output stopped before its last message. */
    LIST(char) text;      /* The string received last, with a NUL after it. */
    LIST(embedded_image) images;
    polygon_mesh mesh;
} assimp_session;

/* NULL when the load has failed. */
const char *vrc_assimp_program_path(loader *l);

/* Each function below is false when the load has failed or the program has ended early. */

bool vrc_assimp_receive(assimp_session *s, void *out, size_t size);
bool vrc_assimp_receive_text(assimp_session *s);

/* These receive what follows a message's kind, and add it to the graph. */
bool vrc_assimp_receive_image(assimp_session *s);
bool vrc_assimp_receive_material(assimp_session *s);
bool vrc_assimp_receive_mesh(assimp_session *s);
bool vrc_assimp_receive_node(assimp_session *s);

/* Stops the loader because of a message that the program cannot have meant. */
bool vrc_assimp_fail_on_message(assimp_session *s);

#endif
