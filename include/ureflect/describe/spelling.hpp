// The compiler's own text for a type.
#pragma once

#include <string_view>

#include <ureflect/describe/compiler.hpp>

// Outside namespace ureflect, because GCC leaves out the namespaces that a type shares with the function.
namespace ureflect_spelling {

template <class T>
constexpr const char* Of() {
    return UREFLECT_FUNCTION_TEXT;
}

} // namespace ureflect_spelling

namespace ureflect::detail {

/// The type in a text from `ureflect_spelling::Of`.
constexpr std::string_view TypeInSignature(std::string_view Signature) {
#if defined(_MSC_VER) && !defined(__clang__)
    const std::size_t Begin = Signature.find('<') + 1;
    return {Signature.data() + Begin, Signature.rfind('>') - Begin};
#else
    const std::size_t Begin = Signature.find('=') + 2;
    return {Signature.data() + Begin, Signature.size() - 1 - Begin};
#endif
}

/// Differs between compilers, so it is for messages and for recognizing standard types without their headers.
template <class T>
inline constexpr std::string_view CompilerName = TypeInSignature(ureflect_spelling::Of<T>());

} // namespace ureflect::detail
