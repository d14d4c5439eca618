// The module of fwgl/ai. A learner's handle is its address. web/lib/ai/module.ts is the other side.
#include <new>

#include "ai/learner/learner.hpp"
#include "core/crc32.hpp"
#include "exchange.hpp"

namespace fwgl::bindings {
namespace {

using ai::Learner;

/// TypeScript writes lists straight in here, so that observing and choosing allocate nothing.
struct Arguments {
    std::array<double, ai::mostFeatures> state;
    std::array<double, ai::mostFeatures> nextState;
    std::array<double, ai::mostActions> actions;
} arguments;

Buffer<double> written;

Learner& at(double handle) {
    return *reinterpret_cast<Learner*>(static_cast<uintptr_t>(handle)); // NOLINT(performance-no-int-to-ptr)
}

double argumentsAddress() { return addressOf(&arguments); }

Result<double> create(double actionCount, double seed) {
    const auto* learner =
        new (std::nothrow) Learner(static_cast<size_t>(actionCount), static_cast<uint64_t>(static_cast<int64_t>(seed)));
    if (!learner) return outOfMemory();
    return addressOf(learner); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): `destroy` is given it back
}

void destroy(double handle) { delete &at(handle); }

/// The inbox has its name.
Status addFeature(double handle, double valueCount) { return at(handle).space.add(Inbox().text(), valueCount); }

/// The scratch array has the numbers of Settings.
void configure(double handle, double method) {
    at(handle).settings = {static_cast<ai::Method>(method), scratch[0], scratch[1], scratch[2], scratch[3]};
}

/// `nextAction` is -1 for none.
/// Answers with the number of states that it has come to know by this: 0 or 1.
Result<double> observe(double handle, double action, double reward, double hasNextState, double nextAction) {
    Learner& learner = at(handle);
    FWGL_LET(state, learner.space.pack(arguments.state));
    ai::Event event{state, static_cast<size_t>(action), reward};
    if (hasNextState != 0) {
        FWGL_LET(nextState, learner.space.pack(arguments.nextState));
        event.nextState = nextState;
    }
    if (nextAction >= 0) event.nextAction = static_cast<size_t>(nextAction);
    const size_t before = learner.memory.stateCount();
    FWGL_TRY(learner.observe(event));
    return static_cast<double>(learner.memory.stateCount() - before);
}

/// An action, or -1. With `isLimited`, the arguments have a flag for each action.
Result<double> choose(double handle, double isLimited, double wantsBest) {
    Learner& learner = at(handle);
    FWGL_LET(state, learner.space.pack(arguments.state));
    ai::Actions allowed;
    for (size_t action = 0; action < learner.memory.actionCount(); ++action)
        allowed[action] = isLimited == 0 || arguments.actions[action] != 0;
    const auto action = wantsBest != 0 ? learner.best(state, allowed) : learner.choose(state, allowed);
    return action ? static_cast<double>(*action) : -1;
}

/// Leaves them in the arguments.
Status readUtilities(double handle) {
    FWGL_LET(state, at(handle).space.pack(arguments.state));
    std::ranges::transform(at(handle).memory.row(state), arguments.actions.begin(), &ai::Experience::utility);
    return {};
}

double knows(double handle, double action) { return at(handle).memory.known[static_cast<size_t>(action)]; }

void teach(double handle, double action) { at(handle).memory.known[static_cast<size_t>(action)] = true; }

void clear(double handle) { at(handle).memory = ai::Memory(at(handle).memory.actionCount()); }

/// The address of the numbers, with their count in the scratch array. They last until `closeMemory`.
Result<double> openMemory(double handle) {
    FWGL_LET(numbers, at(handle).memory.write(at(handle).space));
    written = std::move(numbers);
    scratch[0] = written.size();
    return addressOf(written.data());
}

void closeMemory() { written = {}; }

Status replaceMemory(double handle) {
    Learner& learner = at(handle);
    FWGL_LET(memory, ai::Memory::read(Inbox().numbers(), learner.space, learner.memory.actionCount()));
    learner.memory = std::move(memory);
    return {};
}

double checksum() { return crc32(Inbox().bytes); }

} // namespace

EMSCRIPTEN_BINDINGS(ai) {
    expose<argumentsAddress>("argumentsAddress");
    expose<create>("create");
    expose<destroy>("destroy");
    expose<addFeature>("addFeature");
    expose<configure>("configure");
    expose<observe>("observe");
    expose<choose>("choose");
    expose<readUtilities>("readUtilities");
    expose<knows>("knows");
    expose<teach>("teach");
    expose<clear>("clear");
    expose<openMemory>("openMemory");
    expose<closeMemory>("closeMemory");
    expose<replaceMemory>("replaceMemory");
    expose<checksum>("checksum");
}

} // namespace fwgl::bindings
