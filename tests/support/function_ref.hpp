// A parameter that takes any callable, as C++26's std::function_ref does. The tests pass hundreds of lambdas,
// and a std::function for each would double the time that they take to compile.
#pragma once

namespace testing {

template <class Signature>
class function_ref;

/// The callable must outlive the reference.
template <class Result, class... Parameters>
class function_ref<Result(Parameters...)> {
public:
    function_ref(Result (&function)(Parameters...)) : function_(&function) {}

    template <class Callable>
    function_ref(const Callable& callable) : object_(&callable), call_(&call<Callable>) {}

    Result operator()(Parameters... arguments) const {
        return function_ ? function_(arguments...) : call_(object_, arguments...);
    }

private:
    template <class Callable>
    static Result call(const void* object, Parameters... arguments) {
        return static_cast<Result>((*static_cast<const Callable*>(object))(arguments...));
    }

    Result (*function_)(Parameters...) = nullptr;
    const void* object_ = nullptr;
    Result (*call_)(const void*, Parameters...) = nullptr;
};

} // namespace testing
