// A chain that is explored on demand, by code that knows no model.
#pragma once

#include <knightwalk/chain/explorer.hpp>

namespace knightwalk::detail {

/// The members are those of `explorer`. The rows of the chain are in the order of the calls of expand().
class lazy_chain {
public:
    lazy_chain() = default;
    lazy_chain(const lazy_chain&) = delete;
    lazy_chain& operator=(const lazy_chain&) = delete;

    virtual const chain& found() = 0;
    [[nodiscard]] virtual const model_outline& outline() const = 0;
    virtual void require_room_for_row(u32 state, bool goes_on, job& work) = 0;
    virtual void expand(u32 state) = 0;

protected:
    ~lazy_chain() = default;
};

template <explorable Model>
class lazy_chain_of final : public lazy_chain {
public:
    explicit lazy_chain_of(Model model) : explorer_(std::move(model)) {}

    [[nodiscard]] Model& model() { return explorer_.model(); }

    u32 meet(const typename Model::state& state, ending end) { return explorer_.meet(state, end); }

    const chain& found() override { return explorer_.found(); }
    [[nodiscard]] const model_outline& outline() const override { return explorer_.outline(); }
    void expand(u32 state) override { explorer_.expand(state, false); }

    void require_room_for_row(u32 state, bool goes_on, job& work) override {
        explorer_.require_room_for_row(state, goes_on, work);
    }

private:
    explorer<Model> explorer_;
};

} // namespace knightwalk::detail
