// Loads the bindings by name of delegates.
#pragma once

#include <ureflect/archive/load_objects.hpp>

namespace ureflect::saving {

/// The data speaks for the bindings to objects that a save would have had in it. Any other listener stays.
class FBindingLoader : public FObjectMaker {
protected:
    using FObjectMaker::FObjectMaker;

    struct FSavedBinding {
        std::size_t Object;
        std::string Function;
    };

    bool SetBindings(const FShape& Shape, char* At, const std::vector<FSavedBinding>& Saved) {
        const bool bExisting =
            Undo.Newest() != nullptr && Undo.Newest()->Target == At && Undo.Newest()->Shape == &Shape;
        std::vector<FDynamicBinding> Wanted;
        TPointerMap<bool> Listeners;
        for (const FSavedBinding& Binding : Saved) {
            if (!Settle(Binding.Object, {Shape.Scope})) return false;
            UObject* const Object = Entries[Binding.Object].Object;
            const UFunction* Function = nullptr;
            if (Object != nullptr && !FindListener(*Object->GetClass(), Binding.Function, Function)) return false;
            if (Function != nullptr) Wanted.push_back({Object, Function}), Listeners.Add(Object);
        }
        const FDelegateRef Delegate = *FDelegateRef::From(Shape.Ref(At));
        const UObject* const Family = Holder != NoObject ? FamilyOf(Entries[Holder].Object) : nullptr;
        for (const FDynamicBinding& Old : Delegate.DynamicBindings()) {
            if (FamilyOf(Old.Object) == Family || Listeners.Find(Old.Object) != nullptr) {
                Delegate.Get().RemoveDynamic(Old.Object, Old.Function->GetName());
            } else if (bExisting) {
                Doubtful.emplace_back(&Delegate.Get(), Old);
            }
        }
        return std::all_of(Wanted.begin(), Wanted.end(), [&](const FDynamicBinding& Each) {
            return Check(Delegate.AddDynamic(Each.Object, Each.Function->GetName()));
        });
    }

    /// Once all is read: unbinds the objects that the old values led to, which the load has replaced.
    void UnbindReplaced() {
        if (Doubtful.empty()) return;
        TPointerMap<bool> Kept;
        for (const FEntry& Entry : Entries) {
            if (Entry.Object != nullptr && Entry.Is(Existing | External)) Kept.Add(Entry.Object);
        }
        FOldGraph Old([&](const UObject& Object) {
            return Kept.Find(&Object) != nullptr || (Options.IsExternal && Options.IsExternal(Object));
        });
        for (const FUndoLog::FEntry* Entry = Undo.Newest(); Entry != nullptr; Entry = Entry->Older) {
            if (Entry->Shape != nullptr && Entry->Shape->Holds(References)) Old.Add(*Entry->Shape, Entry->Saved);
        }
        for (const auto& [Delegate, Binding] : Doubtful) {
            if (Old.Has(Binding.Object)) Delegate->RemoveDynamic(Binding.Object, Binding.Function->GetName());
        }
    }

private:
    bool ClearBindings(const FShape& Shape, char* At) final { return SetBindings(Shape, At, {}); }

    /// `Function` is left null if it may be passed over.
    bool FindListener(const UClass& Class, std::string_view Name, const UFunction*& Function) {
        const TRefRange<UFunction> Exact = Class.FindFunctions(Name);
        Function = FindLoosely(Class.Functions(), Exact.empty() ? nullptr : &Exact[0], Name);
        return Function != nullptr || Options.SkipUnknown || IsRetired(Class, Name, true) ||
               Refuse(EError::NotFound,
                      {Class.GetName(), " has no function ", Quoted(Name), NearestName(Class.Functions(), Name),
                       "; put FormerName on what replaced it, or Retired on the class, or load with SkipUnknown"});
    }

    static const UObject* FamilyOf(const UObject* Object) {
        while (Object->HasAnyFlags(RF_DefaultSubObject) && Object->GetOuter() != nullptr) Object = Object->GetOuter();
        return Object;
    }

    std::vector<std::pair<FDelegateBase*, FDynamicBinding>> Doubtful;
};

} // namespace ureflect::saving
