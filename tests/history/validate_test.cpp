// Each test breaks a sound History in one way.
#include "support/validate.hpp"

#include "base/assertions.hpp"
#include "support/actor.hpp"

namespace test::validation {
namespace {

using namespace detail;

class Validation : public Clean {
 protected:
  void SetUp() override {
    m_actor.Run(5);
    m_actor.Go(ACT(S_IDLE), "tired");
    m_actor.sm.Watch("mood", "calm");
    EXPECT_TRUE(STATESCOPE_WHEN(m_actor.sm, Frame() < 100));
    m_actor.Flap(20);
    m_actor.Run(5);
    m_history = const_cast<History*>(&TheHistory());
    m_machine = m_history->machines.ById(LogOf(m_actor.sm).id);
    ASSERT_EQ(Broken(), "");
  }

  std::string Broken() const { return FindBrokenInvariant(*m_history); }
  // What is broken while `field` has that value.
  template <class Field, class Value>
  std::string BrokenWith(Field& field, Value value) {
    const Field before = std::exchange(field, static_cast<Field>(value));
    std::string broken = Broken();
    field = before;
    return broken;
  }
  std::string BrokenWithVisit(Moment at, EventKind kind, SiteId site, TextId text = 0) {
    m_history->store.Push(m_machine->visits, Event::Of(at, kind, site, text));
    std::string broken = Broken();
    m_history->store.Pop(m_machine->visits);
    return broken;
  }

  Actor m_actor;
  History* m_history = nullptr;
  MachineLog* m_machine = nullptr;
};

TEST_F(Validation, FindsIdsOutsideTheirTables) {
  EXPECT_THAT(BrokenWith(m_machine->type, 999), EndsWith("(Actor): its type is unknown"));
  EXPECT_THAT(BrokenWith(m_machine->name, 999), HasSubstr("its name is no text"));
  EXPECT_THAT(BrokenWith(m_machine->status.next.site, 999), HasSubstr("unknown site or state"));
  EXPECT_THAT(BrokenWith(m_machine->conditions->id, 999), HasSubstr("a condition is unknown"));
  EXPECT_THAT(BrokenWith(m_history->problems[0].other, 999), HasSubstr("a problem names"));
  EXPECT_THAT(BrokenWith(m_machine->status.quick.problem, 999), HasSubstr("an entry that is not there"));
  EXPECT_THAT(BrokenWithVisit(m_history->Now(), EventKind::Entered, 999), HasSubstr("an event's site is unknown"));
  EXPECT_THAT(BrokenWithVisit(m_history->Now(), EventKind::Entered, m_machine->status.site, 999),
              HasSubstr("an event's text is no text"));
}

TEST_F(Validation, FindsEventsOutOfPlace) {
  const SiteId site = m_machine->status.site;
  EXPECT_THAT(BrokenWithVisit(StartOf(7), EventKind::Entered, site), HasSubstr("out of order"));
  EXPECT_THAT(BrokenWithVisit(StartOf(Frame() + 1), EventKind::Entered, site), HasSubstr("outside its life"));
  EXPECT_THAT(BrokenWith(m_machine->born, StartOf(10)), HasSubstr("outside its life"));
  EXPECT_THAT(BrokenWithVisit(m_history->Now(), EventKind::Note, site), HasSubstr("wrong kind"));
  EXPECT_THAT(BrokenWithVisit(m_history->Now(), EventKind::Entered, m_machine->visits[0].Where()),
              HasSubstr("not that of its last visit"));
}

TEST_F(Validation, FindsIndexesThatDisagreeWithTheMachines) {
  EXPECT_THAT(BrokenWith(m_history->stats[m_machine->status.current].live, 2),
              HasSubstr("S_JUMP: its count of live machines is wrong"));
  EXPECT_THAT(BrokenWith(m_machine->ended, m_history->Now()), HasSubstr("the live list"));
  EXPECT_THAT(BrokenWith(m_machine->status.key, FirstStamp(m_machine->status.key) + 1), HasSubstr("the index of keys"));
}

TEST_F(Validation, FindsATextThatIsLeakedOrUsedWithoutACount) {
  Texts& texts = m_history->store.texts;
  EXPECT_EQ(BrokenWith(m_machine->status.next.reason, texts.Find("tired")),
            "the text \"tired\" counts 1 uses, and has 2");
  texts.Intern("calm");
  EXPECT_EQ(Broken(), "the text \"calm\" counts 2 uses, and has 1");
}

TEST_F(Validation, FindsBytesThatNothingOwns) {
  Store& store = m_history->machines.conditions.store;
  Series leaked(Series::Holds::Numbers);
  store.Push(leaked, {0, 0});
  EXPECT_THAT(Broken(), StartsWith("conditions: the store counts"));
  store.Clear(leaked);
  m_history->store.Charge(-m_history->store.Charged() - 1);
  EXPECT_THAT(Broken(), HasSubstr("more bytes than it was charged"));
}

#if defined(STATESCOPE_ASSERTIONS) && GTEST_HAS_DEATH_TEST
TEST(AssertionsDeathTest, NameThePlaceAndTheCondition) {
  Texts texts;
  const TextId text = texts.Intern("once");
  texts.Release(text);
  EXPECT_DEATH(texts.Release(text), "texts.hpp:.*: assertion failed: Uses");
  EXPECT_DEATH(Series().back(), "series.hpp:.*: assertion failed: !empty");
}
#endif

}  // namespace
}  // namespace test::validation
