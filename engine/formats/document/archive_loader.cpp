#include "formats/document/archive_loader.hpp"

#include "core/crc32.hpp"
#include "core/memory.hpp"
#include "formats/document/model_nodes.hpp"

namespace fwgl {
namespace {

constexpr size_t stepBytes = size_t{1} << 21;

} // namespace

Result<LoadResult> ArchiveLoader::step() {
    LoadResult loaded;
    if (checksum_ == Checksum::used && summedTo_ < bytes_.size()) {
        const size_t count = std::min(stepBytes, bytes_.size() - summedTo_);
        crc_ = crc32(bytes_.bytes().subspan(summedTo_, count), crc_);
        summedTo_ += count;
        return loaded;
    }
    if (!ensureReserve()) return outOfMemory();
    if (!prefab_) {
        FWGL_LET(document, readArchive(bytes_, checksum_, crc_));
        FWGL_TRY(limits::checkNodeCount(static_cast<double>(document.nodes.size())));
        prefab_ = std::make_shared<Prefab>(*world_, std::move(document));
        return loaded;
    }
    FWGL_LET(isDone, prefab_->preload(loaded, stepBytes));
    if (!isDone) return loaded;
    return openModel(*world_, std::move(prefab_), std::move(loaded), forVart_);
}

} // namespace fwgl
