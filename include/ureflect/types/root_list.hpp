// The values outside any object that keep objects alive.
#pragma once

#include <ureflect/types/sync.hpp>

namespace ureflect {

class FType;

namespace detail {

struct FRootNode;

struct FRootList {
    FMutex Mutex;
    FRootNode* First = nullptr;
};

UREFLECT_VISIBLE inline constinit FRootList RootList;

struct FRootNode {
    FRootNode* Next = nullptr;
    FRootNode** Back = nullptr;
    const FType* Type = nullptr;
    void* Address = nullptr;
    /// An `FValue` is a root only while it is in no object's property, which each collection finds out.
    bool bValue = false;
    bool bInObject = false;

    void Link(const FType& InType, void* InAddress, bool bInValue) {
        const FLock Lock(RootList.Mutex);
        *this = {RootList.First, &RootList.First, &InType, InAddress, bInValue, false};
        if (Next != nullptr) Next->Back = &Next;
        RootList.First = this;
    }

    void Unlink() const {
        const FLock Lock(RootList.Mutex);
        *Back = Next;
        if (Next != nullptr) Next->Back = Back;
    }
};

} // namespace detail
} // namespace ureflect
