#include "formats/clip_names.hpp"

#include <map>

#include "core/text.hpp"

namespace fwgl {

void makeNamesUnique(std::vector<Clip>& clips) {
    std::map<std::string, size_t> counts;
    for (const Clip& clip : clips) counts[clip.name] = 0;
    for (Clip& clip : clips) {
        size_t& count = counts[clip.name];
        if (++count == 1) continue;
        while (counts.contains(concat({clip.name, " ", count}))) ++count;
        clip.name = concat({clip.name, " ", count});
    }
}

} // namespace fwgl
