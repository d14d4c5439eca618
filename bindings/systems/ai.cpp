// Bindings of fwgl/ai, called from web/lib/ai. A learner's handle is its address.
#include <new>

#include "ai/learner/learner.hpp"
#include "core/crc32.hpp"
#include "exchange.hpp"

namespace fwgl::bindings {
namespace {

using ai::Learner;

/// TypeScript writes its arrays directly here, so that `observe` and `choose` allocate nothing.
struct Arguments {
    std::array<double, ai::maxFeatures> state;
    std::array<double, ai::maxFeatures> nextState;
    std::array<double, ai::maxActions> actions;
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
    return addressOf(learner); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): `destroy` frees it
}

void destroy(double handle) { delete &at(handle); }

/// Inbox: the feature's name.
Status addFeature(double handle, double valueCount) { return at(handle).space.add(Inbox().text(), valueCount); }

/// Scratch: the hyperparameters, in the order of their fields.
void configure(double handle, double method) {
    at(handle).settings = {static_cast<ai::Algorithm>(method), scratch[0], scratch[1], scratch[2], scratch[3]};
}

/// `nextAction` is -1 for none. Returns the number of states that this added to the table: 0 or 1.
Result<double> observe(double handle, double action, double reward, double hasNextState, double nextAction) {
    Learner& learner = at(handle);
    FWGL_LET(state, learner.space.pack(arguments.state));
    ai::Experience experience{state, static_cast<size_t>(action), reward};
    if (hasNextState != 0) {
        FWGL_LET(nextState, learner.space.pack(arguments.nextState));
        experience.nextState = nextState;
    }
    if (nextAction >= 0) experience.nextAction = static_cast<size_t>(nextAction);
    const size_t before = learner.memory.stateCount();
    FWGL_TRY(learner.observe(experience));
    return static_cast<double>(learner.memory.stateCount() - before);
}

/// Returns an action, or -1. With `isLimited`, `arguments.actions` says which actions are allowed.
Result<double> choose(double handle, double isLimited, double wantsBest) {
    Learner& learner = at(handle);
    FWGL_LET(state, learner.space.pack(arguments.state));
    ai::ActionMask allowed;
    for (size_t action = 0; action < learner.memory.actionCount(); ++action)
        allowed[action] = isLimited == 0 || arguments.actions[action] != 0;
    const auto action = wantsBest != 0 ? learner.best(state, allowed) : learner.choose(state, allowed);
    return action ? static_cast<double>(*action) : -1;
}

/// Writes the state's action values to `arguments.actions`.
Status readUtilities(double handle) {
    FWGL_LET(state, at(handle).space.pack(arguments.state));
    std::ranges::transform(at(handle).memory.row(state), arguments.actions.begin(), &ai::ActionValue::utility);
    return {};
}

double knows(double handle, double action) { return at(handle).memory.known[static_cast<size_t>(action)]; }

void teach(double handle, double action) { at(handle).memory.known[static_cast<size_t>(action)] = true; }

void clear(double handle) { at(handle).memory = ai::QTable(at(handle).memory.actionCount()); }

/// Serialises the Q-table. Returns the address of the numbers, and puts their count in the scratch array. They are
/// valid until `closeMemory`.
Result<double> openMemory(double handle) {
    FWGL_LET(numbers, at(handle).memory.write(at(handle).space));
    written = std::move(numbers);
    scratch[0] = written.size();
    return addressOf(written.data());
}

void closeMemory() { written = {}; }

Status replaceMemory(double handle) {
    Learner& learner = at(handle);
    FWGL_LET(memory, ai::QTable::read(Inbox().numbers(), learner.space, learner.memory.actionCount()));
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
