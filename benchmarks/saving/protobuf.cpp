// Messages live in an arena. The times include the copy between them and the program's own structs.

#include "workloads.hpp"
#include "world.pb.h"

namespace {

void Put(const FVector& From, pb::Vector& To) { To.set_x(From.X), To.set_y(From.Y), To.set_z(From.Z); }
FVector Take(const pb::Vector& From) { return {From.x(), From.y(), From.z()}; }

void Put(const FEntity& From, pb::Entity& To) {
    To.set_id(From.Id), To.set_name(From.Name), To.set_health(From.Health), To.set_level(From.Level);
    To.set_flags(From.Flags), To.set_active(From.bActive);
    Put(From.Position, *To.mutable_position()), Put(From.Scale, *To.mutable_scale());
    pb::Quat& Rotation = *To.mutable_rotation();
    Rotation.set_x(From.Rotation.X), Rotation.set_y(From.Rotation.Y), Rotation.set_z(From.Rotation.Z),
        Rotation.set_w(From.Rotation.W);
    To.mutable_items()->Reserve(static_cast<int>(From.Items.size()));
    for (const FItem& Item : From.Items) {
        pb::Item& Added = *To.add_items();
        Added.set_id(Item.Id), Added.set_count(Item.Count), Added.set_quality(Item.Quality);
    }
    To.mutable_weights()->Add(From.Weights.begin(), From.Weights.end());
}

void Take(const pb::Entity& From, FEntity& To) {
    To.Id = From.id(), To.Name = From.name(), To.Health = From.health(), To.Level = From.level();
    To.Flags = From.flags(), To.bActive = From.active();
    To.Position = Take(From.position()), To.Scale = Take(From.scale());
    To.Rotation = {From.rotation().x(), From.rotation().y(), From.rotation().z(), From.rotation().w()};
    To.Items.reserve(From.items().size());
    for (const pb::Item& Item : From.items())
        To.Items.push_back(
            {Item.id(), static_cast<std::uint16_t>(Item.count()), static_cast<std::uint8_t>(Item.quality())});
    To.Weights.assign(From.weights().begin(), From.weights().end());
}

void Put(const FWorld& From, pb::World& To) {
    To.mutable_entities()->Reserve(static_cast<int>(From.Entities.size()));
    for (const FEntity& Entity : From.Entities) Put(Entity, *To.add_entities());
}

void Take(const pb::World& From, FWorld& To) {
    To.Entities.reserve(From.entities().size());
    for (const pb::Entity& Entity : From.entities()) Take(Entity, To.Entities.emplace_back());
}

void Put(const FLedger& From, pb::Ledger& To) {
    for (const auto& [Name, Score] : From.Scores) (*To.mutable_scores())[Name] = Score;
    for (const auto& [Id, Place] : From.Places) Put(Place, (*To.mutable_places())[Id]);
}

void Take(const pb::Ledger& From, FLedger& To) {
    To.Places.reserve(From.places().size());
    for (const auto& Entry : From.scores()) To.Scores.emplace(Entry.first, Entry.second);
    for (const auto& Entry : From.places()) To.Places.emplace(Entry.first, Take(Entry.second));
}

template <class T>
using TMessage = std::conditional_t<std::is_same_v<T, FWorld>, pb::World,
                                    std::conditional_t<std::is_same_v<T, FEntity>, pb::Entity, pb::Ledger>>;

struct FProtobuf {
    template <class T>
    static std::string Save(const T& Value) {
        google::protobuf::Arena Arena;
        auto& Message = *google::protobuf::Arena::CreateMessage<TMessage<T>>(&Arena);
        Put(Value, Message);
        return Message.SerializeAsString();
    }

    template <class T>
    static void Load(const std::string& Bytes, T& Value) {
        google::protobuf::Arena Arena;
        auto& Message = *google::protobuf::Arena::CreateMessage<TMessage<T>>(&Arena);
        Require(Message.ParseFromString(Bytes), "the parse");
        Take(Message, Value);
    }
};

} // namespace

int main(int Count, char** Arguments) { RunCommandLine<FProtobuf>(Count, Arguments); }
