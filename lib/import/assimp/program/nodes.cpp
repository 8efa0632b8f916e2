#include "channel.hpp"
#include "scene.hpp"

void send_nodes(const aiScene &scene)
{
    struct queued_node {
        const aiNode *node;
        uint32_t parent;
    };
    std::vector<queued_node> queue;
    if (scene.mRootNode) queue.push_back({scene.mRootNode, ASSIMP_NO_INDEX});
    for (uint32_t next = 0; next < queue.size(); next++) {
        const aiNode &from = *queue[next].node;
        assimp_node node = {{}, queue[next].parent, from.mNumMeshes};
        for (unsigned column = 0; column < 4; column++)
            for (unsigned row = 0; row < 3; row++)
                node.transform[4 * column + row] = static_cast<float>(from.mTransformation[row][column]);
        node.transform[15] = 1;
        send_kind(ASSIMP_NODE);
        send_value(node);
        send_string(from.mName.data);
        for (unsigned i = 0; i < from.mNumMeshes; i++) send_value<uint32_t>(from.mMeshes[i]);
        for (unsigned i = 0; i < from.mNumChildren; i++)
            if (from.mChildren[i]) queue.push_back({from.mChildren[i], next});
    }
}
