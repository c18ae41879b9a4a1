// Two files whose globals use each other's types, before main and after it. They are linked in both orders.
#pragma once

#include <cstdlib>

#include <ureflect/ureflect.hpp>

class UGlobalBase : public ureflect::UObject {
    GENERATED_BODY(UGlobalBase, ureflect::UObject)

public:
    UPROPERTY(std::string, Text) = std::string(100, 't');
    UPROPERTY(UGlobalBase*, Other) = nullptr;
};

class FUsesEverything {
public:
    explicit FUsesEverything(const char* InClassName) : ClassName(InClassName) { Use(); }
    ~FUsesEverything() { Use(); }

private:
    void Use() {
        using namespace ureflect;
        const auto Classes = GetDerivedClasses(UGlobalBase::StaticClass());
        Kept = NewObject<UGlobalBase>(FindClass(ClassName), &Member, ClassName);
        Member.Other = Kept.Get();
        CollectGarbage();
        const bool bRight = Classes.size() == 2 && Classes[0]->GetName() == "UFirst" && Kept &&
                            FindObject(&Member, ClassName) == Kept.Get();
        if (!bRight) std::abort();
        // Some are left alive at exit, on purpose.
        NewObject<UGlobalBase>()->AddToRoot();
    }

    const char* ClassName;
    UGlobalBase Member;
    ureflect::TStrongObjectPtr<UGlobalBase> Kept;
};
