// TSnapshot: a list that a query hands over.
#pragma once

#include <cstddef>
#include <type_traits>

#include <ureflect/describe/buffer.hpp>

namespace ureflect {

/// The answers to a query at one moment. It owns them, iterates like a `std::vector`, and converts to one; it isn't
/// one because <vector> would add a fifth to what including ureflect costs.
template <class T>
class TSnapshot {
public:
    using value_type = T;
    [[nodiscard]] const T* begin() const { return Items.begin(); }
    [[nodiscard]] const T* end() const { return Items.end(); }
    [[nodiscard]] std::size_t size() const { return Items.Num(); }
    [[nodiscard]] bool empty() const { return Items.Num() == 0; }
    const T& operator[](std::size_t Index) const { return Items[Index]; }

    template <class Container>
        requires requires { typename Container::allocator_type; } &&
                 std::is_constructible_v<Container, const T*, const T*>
    operator Container() const {
        return Container(begin(), end());
    }

    void Z_Add(T Item) { Items.Add(static_cast<T&&>(Item)); }

private:
    detail::TBuffer<T> Items;
};

} // namespace ureflect
