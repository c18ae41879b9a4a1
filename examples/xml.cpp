// Adds XML as a format, on pugixml. An element's tag is its kind of node, and its `key` names it in a record.

#include <iostream>
#include <sstream>

#include <pugixml.hpp>

#include <ureflect/archive.hpp>

using namespace ureflect;

namespace {

class FXmlWriter {
public:
    pugi::xml_document Document;

    void Null() { Add("null"); }
    void Bool(bool bValue) { Add("bool").text() = bValue; }
    void Number(auto Value) { Add("number").text() = ToString(Value).c_str(); }
    bool Text(std::string_view Letters) {
        return IsXml(Letters) && Add("text").text().set(std::string(Letters).c_str());
    }
    bool Key(std::string_view Letters) { return NextKey = Letters, IsXml(Letters); }
    void BeginList(bool /*bShort*/) { Open = Add("list"); }
    void BeginRecord(bool /*bShort*/) { Open = Add("record"); }
    void EndList() { Open = Open.parent(); }
    void EndRecord() { Open = Open.parent(); }

private:
    // XML has no way to write most control letters, and its parsers turn a carriage return into a line feed.
    static bool IsXml(std::string_view Letters) {
        return std::none_of(Letters.begin(), Letters.end(),
                            [](unsigned char Code) { return Code < ' ' && Code != '\t' && Code != '\n'; });
    }

    pugi::xml_node Add(const char* Tag) {
        pugi::xml_node Node = Open.append_child(Tag);
        if (Open.name() == std::string_view("record")) Node.append_attribute("key") = NextKey.c_str();
        return Node;
    }

    pugi::xml_node Open = Document.root();
    std::string NextKey;
};

struct FXmlReader {
    using FNode = pugi::xml_node;

    static ENode KindOf(FNode Node) {
        constexpr std::string_view Tags[] = {"null", "bool", "number", "text", "list", "record"};
        return static_cast<ENode>(std::find(std::begin(Tags), std::end(Tags), Node.name()) - std::begin(Tags));
    }

    static bool ReadText(FNode Node, std::string_view& Out) {
        Out = Node.child_value();
        return KindOf(Node) == ENode::Bool ? Out == "true" || Out == "false" : KindOf(Node) <= ENode::Text;
    }

    static bool ForEachElement(FNode Node, auto Visit) {
        for (FNode Child : Node.children()) {
            if (Child.type() == pugi::node_element && !Visit(Child)) return false;
        }
        return true;
    }

    static bool ForEachMember(FNode Node, auto Visit) {
        return ForEachElement(Node, [&](FNode& Child) { return Visit(Child.attribute("key").value(), Child); });
    }

    static FNode Mark(FNode Node) { return Node; }
    static bool Revisit(FNode Node, auto Visit) { return Visit(Node); }
    static std::size_t OffsetOf(FNode Node) { return static_cast<std::size_t>(Node.offset_debug()); }
};

TResult<std::string> ToXml(const auto& Value) {
    FXmlWriter Writer;
    UREFLECT_TRY(SaveTree(Writer, Value));
    std::ostringstream Text;
    Writer.Document.save(Text, "  ");
    return Text.str();
}

TResult<void> FromXml(std::string_view Text, auto& Value) {
    pugi::xml_document Document;
    const pugi::xml_parse_result Parsed =
        Document.load_buffer(Text.data(), Text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!Parsed)
        return Fail(EError::BadText, {"at byte ", static_cast<std::size_t>(Parsed.offset), ": ", Parsed.description()});
    FXmlReader Reader;
    return LoadTree(Reader, Document.document_element(), {Text}, Value);
}

} // namespace

class ARoom : public UObject {
    GENERATED_BODY(ARoom, UObject)

public:
    UPROPERTY(std::string, Sign);
    UPROPERTY(float, Light) = 1;
    UPROPERTY(std::vector<ARoom*>, Exits);
};

int main() {
    auto* const Hall = NewObject<ARoom>(nullptr, "Hall");
    auto* const Cellar = NewObject<ARoom>(Hall, "Cellar");
    Cellar->Sign = "<Beer & rats>";
    Hall->Exits = {Cellar, Cellar};
    Cellar->Exits = {Hall};

    const std::string Text = *ToXml(Hall);
    std::cout << Text;

    ARoom* Loaded = nullptr;
    *FromXml(Text, Loaded);
    const TResult<void> Wrong = FromXml("<record>\n  <text key='Light'>dim</text>\n</record>", Loaded);
    std::cout << Wrong.Error().Message << '\n';
    const ARoom* const Below = Loaded->Exits[0];
    return Below->Sign == Cellar->Sign && Below->Exits[0] == Loaded && Below == Loaded->Exits[1] ? 0 : 1;
}
