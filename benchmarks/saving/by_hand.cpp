// JSON as one would write it for these types alone: std::to_chars into a buffer, and simdjson with the keys in order.
// It doesn't escape text, check ranges, or look for unknown keys.

#include <charconv>
#include <cstring>

#include <simdjson.h>

#include "workloads.hpp"

namespace {

class FWriter {
public:
    template <class T>
    static std::string Write(const T& Value) {
        FWriter Writer;
        Writer.Put(Value);
        Writer.Text.resize(Writer.Used);
        // The reader then needs no copy.
        Writer.Text.reserve(Writer.Used + simdjson::SIMDJSON_PADDING);
        return std::move(Writer.Text);
    }

private:
    char* Room(std::size_t Count) {
        if (Text.size() - Used < Count) Text.resize(std::max<std::size_t>(Text.size() * 2, Used + Count + 1024));
        return Text.data() + Used;
    }

    void Raw(std::string_view Letters) {
        std::memcpy(Room(Letters.size()), Letters.data(), Letters.size()), Used += Letters.size();
    }
    void Member(std::string_view Key, const auto& Value) { Raw(Key), Put(Value); }
    void Put(bool bValue) { Raw(bValue ? "true" : "false"); }
    void Put(const std::string& Value) { Raw("\""), Raw(Value), Raw("\""); }

    template <class T>
        requires std::is_arithmetic_v<T>
    void Put(T Value) {
        char* const At = Room(32);
        Used += static_cast<std::size_t>(std::to_chars(At, At + 32, Value).ptr - At);
    }

    void Close(const char* Bracket) { Used -= Text[Used - 1] == ',' ? 1 : 0, Raw(Bracket); }

    template <class T>
    void Put(const std::vector<T>& Items) {
        Raw("[");
        for (const T& Item : Items) Put(Item), Raw(",");
        Close("]");
    }

    void Put(const FVector& Value) {
        Member("{\"X\":", Value.X), Member(",\"Y\":", Value.Y), Member(",\"Z\":", Value.Z), Raw("}");
    }
    void Put(const FQuat& Value) {
        Member("{\"X\":", Value.X), Member(",\"Y\":", Value.Y), Member(",\"Z\":", Value.Z), Member(",\"W\":", Value.W),
            Raw("}");
    }
    void Put(const FItem& Value) {
        Member("{\"Id\":", Value.Id), Member(",\"Count\":", Value.Count), Member(",\"Quality\":", Value.Quality),
            Raw("}");
    }
    void Put(const FWorld& Value) { Member("{\"Entities\":", Value.Entities), Raw("}"); }

    void Put(const FEntity& Value) {
        Member("{\"Id\":", Value.Id), Member(",\"Name\":", Value.Name), Member(",\"Position\":", Value.Position);
        Member(",\"Rotation\":", Value.Rotation), Member(",\"Scale\":", Value.Scale),
            Member(",\"Health\":", Value.Health);
        Member(",\"Level\":", Value.Level), Member(",\"Flags\":", Value.Flags), Member(",\"bActive\":", Value.bActive);
        Member(",\"Items\":", Value.Items), Member(",\"Weights\":", Value.Weights), Raw("}");
    }

    void Put(const FLedger& Value) {
        Raw("{\"Scores\":{");
        for (const auto& [Name, Score] : Value.Scores) Put(Name), Member(":", Score), Raw(",");
        Close("},\"Places\":{");
        for (const auto& [Id, Place] : Value.Places) Member("\"", Id), Member("\":", Place), Raw(",");
        Close("}}");
    }

    std::string Text;
    std::size_t Used = 0;
};

using FObject = simdjson::ondemand::object;

float Real(FObject& From, std::string_view Key) { return static_cast<float>(From.find_field(Key).get_double()); }

template <class T>
void Whole(FObject& From, std::string_view Key, T& To) {
    To = static_cast<T>(From.find_field(Key).get_int64().value());
}

void Read(FObject From, FVector& To) { To = {Real(From, "X"), Real(From, "Y"), Real(From, "Z")}; }
void Read(FObject From, FQuat& To) { To = {Real(From, "X"), Real(From, "Y"), Real(From, "Z"), Real(From, "W")}; }
void Read(FObject From, FItem& To) {
    Whole(From, "Id", To.Id), Whole(From, "Count", To.Count), Whole(From, "Quality", To.Quality);
}

void Read(FObject From, FEntity& To) {
    Whole(From, "Id", To.Id);
    To.Name = From.find_field("Name").get_string().value();
    Read(From.find_field("Position"), To.Position), Read(From.find_field("Rotation"), To.Rotation),
        Read(From.find_field("Scale"), To.Scale);
    To.Health = Real(From, "Health");
    Whole(From, "Level", To.Level), Whole(From, "Flags", To.Flags);
    To.bActive = From.find_field("bActive");
    for (auto Item : From.find_field("Items")) Read(Item, To.Items.emplace_back());
    for (const double Weight : From.find_field("Weights")) To.Weights.push_back(static_cast<float>(Weight));
}

void Read(FObject From, FWorld& To) {
    for (auto Entity : From.find_field("Entities")) Read(Entity, To.Entities.emplace_back());
}

void Read(FObject From, FLedger& To) {
    for (auto Field : From.find_field("Scores").get_object()) {
        const std::string_view Name = Field.unescaped_key();
        To.Scores.emplace_hint(To.Scores.end(), Name, static_cast<std::int32_t>(Field.value().get_int64()));
    }
    for (auto Field : From.find_field("Places").get_object()) {
        const std::string_view Key = Field.unescaped_key();
        std::uint32_t Id = 0;
        std::from_chars(Key.data(), Key.data() + Key.size(), Id);
        Read(Field.value(), To.Places[Id]);
    }
}

struct FByHand {
    static std::string Save(const auto& Value) { return FWriter::Write(Value); }

    static void Load(const std::string& Text, auto& Value) {
        static simdjson::ondemand::parser Parser;
        simdjson::ondemand::document Document = Parser.iterate(Text.data(), Text.size(), Text.capacity());
        Read(Document.get_object(), Value);
    }
};

} // namespace

int main(int Count, char** Arguments) { RunCommandLine<FByHand>(Count, Arguments); } // NOLINT(*-exception-escape)
