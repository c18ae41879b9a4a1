// TResult: a value, or an error that says what went wrong.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>

#include <ureflect/describe/compiler.hpp>
#include <ureflect/describe/leaf_values.hpp>

namespace ureflect {

/// The kind of a failure, for code to act on. The message is for people.
enum class EError : std::uint8_t {
    NotFound,      ///< No type, member, key or object has that name.
    Ambiguous,     ///< More than one does.
    WrongObject,   ///< The object is null, or lacks the member.
    WrongType,     ///< The value is of a type that doesn't convert.
    WrongCount,    ///< Too many or too few arguments or elements.
    OutOfRange,    ///< A number doesn't fit, or an index is past the end.
    ReadOnly,      ///< The value or object is const.
    Empty,         ///< A pointer, optional or `FValue` on the way holds nothing.
    Duplicate,     ///< A key or member is given twice.
    BadText,       ///< A path or a value's text can't be read.
    Unsupported,   ///< The type can't do it: it is opaque, abstract or not copyable, for instance.
    LimitExceeded, ///< Past a limit in docs/limits.md.
    Refused,       ///< The user's own code said no, as a `_Validate` function does.
    BadData,       ///< Saved data is cut short, damaged, or from a newer version.
    File           ///< A file can't be read or written.
};

/// Why something failed.
struct FError {
    EError Code;
    /// Names the type, the member and the cause.
    std::string Message;
};

/// A part of a message: text or a whole number.
struct FMessagePart {
    const char* Text;
    std::size_t Length;

    FMessagePart(const char* Letters) : Text(Letters), Length(std::char_traits<char>::length(Letters)) {}
    FMessagePart(std::string_view Letters) : Text(Letters.empty() ? "" : Letters.data()), Length(Letters.size()) {}
    FMessagePart(const std::string& Letters) : Text(Letters.data()), Length(Letters.size()) {}
    FMessagePart(std::size_t Number) : Text(nullptr), Length(Number) {}
};

namespace detail {

UREFLECT_COLD inline void AppendParts(std::string& Out, std::initializer_list<FMessagePart> Parts) {
    for (const FMessagePart& Part : Parts) {
        if (Part.Text != nullptr) {
            Out.append(Part.Text, Part.Length);
        } else {
            AppendInteger(Out, Part.Length, false);
        }
    }
}

[[noreturn]] UREFLECT_COLD inline void Abort(const char* Message) {
    (void)std::fprintf(stderr, "ureflect: %s\n", Message);
    std::abort();
}

UREFLECT_COLD inline void DeleteError(FError* Error) { delete Error; }

} // namespace detail

/// An error on its way into a `TResult` of any type. It is one pointer, which is what keeps success cheap.
class [[nodiscard]] FFailure {
public:
    FFailure() = default;
    explicit FFailure(FError* Owned) : Error(Owned) {}
    FFailure(const FFailure& Other) : Error(Other.Error != nullptr ? new FError(*Other.Error) : nullptr) {}
    UREFLECT_INLINE FFailure(FFailure&& Other) noexcept : Error(Other.Error) { Other.Error = nullptr; }
    FFailure& operator=(FFailure Other) noexcept {
        FError* const Old = Error;
        Error = Other.Error;
        Other.Error = Old;
        return *this;
    }
    UREFLECT_INLINE ~FFailure() {
        if (Error != nullptr) detail::DeleteError(Error);
    }

    /// Puts where it happened in front of the message.
    UREFLECT_COLD FFailure In(std::initializer_list<FMessagePart> Where) && {
        std::string Message;
        detail::AppendParts(Message, Where);
        detail::AppendParts(Message, {": ", Error->Message});
        Error->Message.swap(Message);
        return UREFLECT_MOVE(*this);
    }

private:
    friend class FResultBase;
    FError* Error = nullptr;
};

/// Makes an error: `return Fail(EError::NotFound, {"no item ", Name});`.
UREFLECT_COLD inline FFailure Fail(EError Code, std::initializer_list<FMessagePart> Message) {
    auto* const Error = new FError{Code, {}};
    FFailure Failure(Error);
    detail::AppendParts(Error->Message, Message);
    return Failure;
}

/// What every `TResult` has.
class FResultBase {
public:
    [[nodiscard]] UREFLECT_INLINE bool HasValue() const { return Failure.Error == nullptr; }

    /// The error. Aborts if there is none.
    [[nodiscard]] const FError& Error() const {
        if (HasValue()) detail::Abort("Error() was called on a TResult that has a value");
        return *Failure.Error;
    }

    /// A copy of the error, to return as another `TResult`. Aborts if there is none.
    UREFLECT_INLINE FFailure PassOn() const { return FFailure(CopyError()); }

protected:
    FResultBase() = default;
    UREFLECT_INLINE explicit FResultBase(FFailure&& InFailure) : Failure(UREFLECT_MOVE(InFailure)) {}

    UREFLECT_INLINE void Require() const {
        if (Failure.Error != nullptr) detail::Abort(Failure.Error->Message.c_str());
    }

    FFailure Failure;

private:
    [[nodiscard]] UREFLECT_COLD FError* CopyError() const { return new FError(Error()); }
};

/// A `T` or an `FError`.
template <class T>
class [[nodiscard]] TResult : public FResultBase {
    static_assert(!std::is_reference_v<T> && !std::is_array_v<T>, "a TResult owns its value; ask for a plain type");

public:
    UREFLECT_INLINE TResult(T&& InValue) : Value(UREFLECT_MOVE(InValue)) {}
    UREFLECT_INLINE TResult(const T& InValue) : Value(InValue) {}
    UREFLECT_INLINE TResult(FFailure&& InFailure) : FResultBase(UREFLECT_MOVE(InFailure)) {}
    TResult(const TResult& Other)
        requires std::is_copy_constructible_v<T>
        : FResultBase(Other) {
        if (HasValue()) ::new (static_cast<void*>(std::addressof(Value))) T(Other.Value);
    }
    // An error is copied, since a result with neither an error nor a value would be a third state to test for.
    TResult(TResult&& Other) noexcept(std::is_nothrow_move_constructible_v<T>)
        : FResultBase(Other) { // NOLINT(*-move-constructor-init)
        if (HasValue()) ::new (static_cast<void*>(std::addressof(Value))) T(UREFLECT_MOVE(Other.Value));
    }
    TResult& operator=(TResult Other) {
        if (HasValue() && Other.HasValue()) {
            Value = UREFLECT_MOVE(Other.Value);
            return *this;
        }
        if (Other.HasValue()) ::new (static_cast<void*>(std::addressof(Value))) T(UREFLECT_MOVE(Other.Value));
        if (HasValue()) Value.~T();
        Failure = Other.Failure;
        return *this;
    }
    UREFLECT_INLINE ~TResult() {
        if (HasValue()) Value.~T();
    }

    /// The same as `HasValue()`. A `TResult<bool>` lacks it, because it would read as the value.
    UREFLECT_INLINE explicit operator bool() const
        requires(!std::is_same_v<T, bool>)
    {
        return HasValue();
    }

    /// The value. Aborts with the message if there is an error.
    UREFLECT_INLINE T& operator*() & { return Require(), Value; }
    UREFLECT_INLINE const T& operator*() const& { return Require(), Value; }
    UREFLECT_INLINE T operator*() && { return Require(), UREFLECT_MOVE(Value); }
    T* operator->() { return std::addressof(**this); }
    const T* operator->() const { return std::addressof(**this); }

    /// The value, or `Fallback` if there is an error.
    [[nodiscard]] T ValueOr(T Fallback) const {
        if (HasValue()) return Value;
        return Fallback;
    }

private:
    union {
        T Value;
    };
};

/// Success or an `FError`.
template <>
class [[nodiscard]] TResult<void> : public FResultBase {
public:
    TResult() = default;
    UREFLECT_INLINE TResult(FFailure&& InFailure) : FResultBase(UREFLECT_MOVE(InFailure)) {}

    UREFLECT_INLINE explicit operator bool() const { return HasValue(); }
    /// Aborts with the message if there is an error.
    UREFLECT_INLINE void operator*() const { Require(); }
};

namespace detail {

/// Moves a slow path's result into a new one. Otherwise the fast path would share its memory, and go through it.
template <class T>
UREFLECT_INLINE TResult<T> Detach(TResult<T>&& Result) {
    if (!Result.HasValue()) return Result.PassOn();
    if constexpr (std::is_void_v<T>) {
        return {};
    } else {
        return UREFLECT_MOVE(*Result);
    }
}

} // namespace detail
} // namespace ureflect

/// Returns the error of a `TResult` from the enclosing function, if it has one.
#define UREFLECT_TRY(...)                                                                      \
    do {                                                                                       \
        if (const auto& Z_Tried = (__VA_ARGS__); !Z_Tried.HasValue()) return Z_Tried.PassOn(); \
    } while (false)
