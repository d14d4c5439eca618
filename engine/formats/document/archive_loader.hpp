#pragma once

#include "formats/document/archive.hpp"
#include "formats/document/prefab.hpp"

namespace fwgl {

/// Opens an archive as a model in steps of a few milliseconds, between which the engine may be used for anything else.
class ArchiveLoader {
public:
    ArchiveLoader(World& world, Buffer<std::byte> bytes, Checksum checksum, bool forVart)
        : world_(&world), bytes_(std::move(bytes)), checksum_(checksum), forVart_(forVart) {}

    /// Lists the images that this step has added. After the last step, the result has a root, as from `openModel`.
    Result<LoadResult> step();

private:
    World* world_;
    Buffer<std::byte> bytes_;
    Checksum checksum_;
    bool forVart_;
    size_t summedTo_ = archiveHeaderBytes;
    uint32_t crc_ = 0;
    std::shared_ptr<Prefab> prefab_;
};

} // namespace fwgl
