// The machines of C#. Each holds its own stamp and passes it by value, so nothing here outlives a call or points into
// the managed heap.
#include <cstddef>
#include <statescope/detail/handle.hpp>

#include "api/session.hpp"
#include "binding.hpp"

namespace statescope::detail::binding {

static_assert(kStampStep == Stamp{1} << 40, "Handle.cs counts records the same way");
static_assert(offsetof(Chunk, used) == 0 && offsetof(Chunk, limit) == 4 && offsetof(Chunk, records) == 32 &&
                  kLastSite == 0xFFFF && kSiteCacheSize == 16384 && SiteCacheSlot(0x7FFFF) == 0x3FFF &&
                  SiteCacheSlot(16) == 1,
              "Ring.cs does what Write and AddFromKnownSite do");

STATESCOPE_BINDING const void* statescope_detail_site_cache() { return g_site_cache; }

// Returns the address of this thread's pointer to its chunk, so that C# can write records without a native call.
STATESCOPE_BINDING Chunk* const* statescope_detail_thread_chunk() {
#ifdef _WIN32
  // On Windows core does not expose that pointer. C# gets a chunk that is always full, and so sends each record to
  // statescope_detail_add.
  static Chunk full;
  static Chunk* const always_full = &full;
  return &always_full;
#else
  return &t_chunk;
#endif
}

// `identity` tells apart classes of one name.
STATESCOPE_BINDING Stamp statescope_detail_create_manager(Chars identity, std::int32_t identity_size, Chars type,
                                                          std::int32_t type_size, Chars name, std::int32_t name_size) {
  const LockedSession session;
  LiveReplica& replica = session->replica;
  const TypeId id = replica.definer.TypeFor(Form::Members, "C# " + WholeText(identity, identity_size),
                                            View(ShortText(type, type_size)));
  const MachineKey key = NewKeys();
  if (key != MachineKey::Null) replica.Create(key, id, View(ShortText(name, name_size)));
  return FirstStamp(key);
}

// Creates a machine that the game runs itself. `kind` receives a number that all machines of its type share.
STATESCOPE_BINDING Stamp statescope_detail_create_observed(Chars name, std::int32_t name_size, std::uint64_t* kind) {
  const ShortText text(name, name_size);
  *kind = HashKind(text);
  return CreateMachine({Form::Observed, "", nullptr}, text);
}

// The garbage collector may end a machine long after its run is over. Such a machine is ended in the session that had
// it, since it would otherwise appear in the current one only to end.
STATESCOPE_BINDING void statescope_detail_end(Stamp stamp) {
  LockedSession session;
  if (session.DrainedHistory().machines.ByKey(KeyOf(stamp)) != nullptr) {
    return session->replica.Commit(Record::Of(RecordKind::End, stamp));
  }
  for (Session* earlier = session->outer; earlier != nullptr; earlier = earlier->outer) {
    if (earlier->replica.history.machines.ByKey(KeyOf(stamp)) != nullptr)
      earlier->replica.Commit(Record::Of(RecordKind::End, KeyOf(stamp)));
  }
}

STATESCOPE_BINDING void statescope_detail_add(Stamp stamp, std::uint64_t payload, Chars text, std::int32_t size) {
  WriteWithText(stamp, payload, ShortText(text, size));
}

STATESCOPE_BINDING std::uint32_t statescope_detail_find_site(std::uint64_t fingerprint) {
  return FindSite(fingerprint);
}

// `state` is the number that C# gets back when this state is forced. 0 means no state.
STATESCOPE_BINDING std::uint32_t statescope_detail_define_site(Stamp stamp, std::uint64_t fingerprint,
                                                               std::uint64_t state, std::int32_t suits_whole_type,
                                                               Chars name, std::int32_t name_size, Chars file,
                                                               std::int32_t file_size, std::int32_t line) {
  const ShortText text(name, name_size);
  StateQuery query{text, StateBytes::Of(state)};
  query.suits_whole_type = suits_whole_type != 0;
  return DefineSite(stamp, fingerprint, query, {ShortText(file, file_size).data(), line});
}

// Finds or defines a site of a Tracker or an enum. An empty path means no state.
STATESCOPE_BINDING std::uint32_t statescope_detail_observed_site(Stamp stamp, std::uint64_t kind, std::int64_t number,
                                                                 Chars path, std::int32_t path_size,
                                                                 std::int32_t covered_size, Chars file,
                                                                 std::int32_t file_size, std::int32_t line) {
  // C# strings move in memory, so the fingerprint hashes their text and not their address.
  const auto hash = [](Chars chars, std::int32_t size) {
    return std::uint64_t{std::hash<std::u16string_view>()({chars, static_cast<std::size_t>(size)})};
  };
  const std::uint64_t fingerprint = Fingerprint(
      kind + hash(file, file_size), hash(path, path_size) + static_cast<std::uint64_t>(covered_size), {nullptr, line});
  if (const std::uint32_t known = FindSite(fingerprint)) return known;
  const ShortText text(path, path_size);
  StateQuery query{text, {}, nullptr, number};
  query.is_none = path_size == 0;
  query.covered_bytes = ShortText(path, std::min(covered_size, path_size)).size();
  return DefineSite(stamp, fingerprint, query, {ShortText(file, file_size).data(), line});
}

STATESCOPE_BINDING void statescope_detail_watch(Stamp stamp, Chars name, std::int32_t name_size, std::int32_t kind,
                                                std::uint64_t bits, Chars text, std::int32_t text_size) {
  WriteValue(stamp, ShortText(name, name_size), static_cast<ValueKind>(kind), bits, ShortText(text, text_size));
}

STATESCOPE_BINDING void statescope_detail_set_name(Stamp stamp, Chars name, std::int32_t name_size, Chars type,
                                                   std::int32_t type_size) {
  Handle{stamp}.SetName(ShortText(name, name_size), ShortText(type, type_size));
}

STATESCOPE_BINDING void statescope_detail_set_position(Stamp stamp, float x, float y, float height) {
  WritePosition(stamp, x, y, height);
}

STATESCOPE_BINDING void statescope_detail_set_parent(Stamp stamp, Stamp parent) { WriteParent(stamp, parent); }

struct PlainDecision {
  double seconds_held;
  std::uint64_t forced_state;
  std::uint32_t forced_site;
  std::int32_t runs;
};

STATESCOPE_BINDING void statescope_detail_ask_controls(Stamp stamp, PlainDecision* plain) {
  const ControlDecision decision = AskControls(stamp, {});
  *plain = {decision.seconds_held, decision.forced_state.words[0], decision.forced_site, decision.run ? 1 : 0};
}

STATESCOPE_BINDING std::int32_t statescope_detail_must_wait(Stamp stamp) { return MustWait(stamp) ? 1 : 0; }

STATESCOPE_BINDING std::int32_t statescope_detail_poll_freeze(Stamp stamp, std::uint64_t kind) {
  return PollFreeze(stamp, kind) ? 1 : 0;
}

// Null unless a state is forced.
STATESCOPE_BINDING Reply statescope_detail_poll_force(Stamp stamp, std::uint64_t kind) {
  const ForcedState forced = PollForce(stamp, kind);
  if (forced.site == 0) return nullptr;
  return ReplyWith(ByteWriter()
                       .Fixed(forced.site, 4)
                       .Fixed(static_cast<std::uint64_t>(forced.number), 8)
                       .String(Whole(forced.name)));
}

}  // namespace statescope::detail::binding
