// Decides where in a tree each object is written.
#pragma once

#include <ureflect/archive/saver.hpp>

namespace ureflect::saving {

/// An object is written where it is referred to, if that is one place and not too deep. The rest are listed by name.
class FTreeLayout : public FSaver {
protected:
    using FSaver::FSaver;

    /// Empty for an entry that isn't listed.
    std::vector<std::string> Ids;
    bool bAnyListed = false;

    void Arrange() {
        constexpr std::uint32_t MaxInlineDepth = 32;
        std::vector<std::uint32_t> Depths(Entries.size());
        std::vector<bool> Listed(Entries.size());
        const auto List = [&](std::uint32_t Index) {
            // One that is listed must name its outer, which is then listed too.
            for (; Index != NoEntry && !Listed[Index] && HasOwnText(Index); Index = Entries[Index].Outer)
                Listed[Index] = true;
        };
        for (std::uint32_t I = 0; I < Entries.size(); ++I) {
            const FGraphEntry& Entry = Entries[I];
            const std::uint32_t Nested = Entry.Depth + (Entry.Holder != NoEntry ? Depths[Entry.Holder] : 0);
            const bool bDeep = Entry.Form == FGraphEntry::EForm::Object &&
                               Nested > std::min<std::size_t>(MaxInlineDepth, Options.MaxDepth / 8);
            if (Entry.Uses > 1 || bDeep) List(I);
            Depths[I] = Listed[I] ? 0 : Nested;
            if (!Entry.IsInHolder()) List(Entry.Outer);
        }
        Ids.resize(Entries.size());
        std::unordered_map<std::string_view, std::size_t> Counts;
        for (std::uint32_t I = 0; I < Entries.size(); ++I) {
            if (!Listed[I]) continue;
            const FGraphEntry& Entry = Entries[I];
            const std::string_view Name = Entry.Form == FGraphEntry::EForm::Object
                                              ? Entry.Object().GetName()
                                              : BareName(Entry.Shape->Type->GetName());
            Ids[I] = Name;
            if (const std::size_t Count = ++Counts[Name];
                Count > 1 || Name.find_first_of("#$") != std::string_view::npos)
                AppendInteger(Ids[I] += '#', Count, false);
            bAnyListed = true;
        }
        if (bRootObject) Ids[0] = "$root";
    }

    [[nodiscard]] bool HasOwnText(std::uint32_t Index) const {
        return Entries[Index].Form != FGraphEntry::EForm::External && (Index != 0 || !bRootObject);
    }
};

} // namespace ureflect::saving
