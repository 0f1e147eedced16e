// The store against a plain deque, over seeded random runs.
#include "storage/store.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <random>

namespace test {
namespace {

using statescope::detail::Block;
using statescope::detail::BlockBuffer;
using statescope::detail::Event;
using statescope::detail::Series;
using statescope::detail::Store;

std::pair<std::uint64_t, std::uint64_t> Words(const Event& event) { return {event.at, event.data}; }

TEST(Blocks, GiveBackEveryBitOfAnyEvents) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    // From no bit that changes to all of them, in any order of time.
    const auto some_bits = [&] {
      return trial % 7 == 0 ? ~std::uint64_t{0} : random() >> random() % 64 << random() % 64;
    };
    const Event first{random(), random()};
    const Event changing{some_bits(), some_bits()};
    const std::uint64_t step = some_bits();
    std::vector<Event> events(1 + random() % Block::kMostEvents);
    for (std::size_t i = 0; i < events.size(); ++i)
      events[i] = {(first.at + i * step) ^ (random() & changing.at), first.data ^ (random() & changing.data)};

    const Block header(events.data(), events.size());
    BlockBuffer buffer;
    header.Write(events.data(), buffer.bytes);
    const std::string bytes(buffer.bytes, header.Bytes());
    ASSERT_EQ(Block::Read(std::string_view(bytes).substr(0, bytes.size() - 1), buffer.bytes), nullptr);
    const Block& block = *Block::Read(bytes, buffer.bytes);
    ASSERT_EQ(block.Count(), events.size());
    Event unpacked[Block::kMostEvents];
    block.Unpack(unpacked);
    for (std::size_t i = 0; i < events.size(); ++i) {
      ASSERT_EQ(Words(block[i]), Words(events[i])) << trial;
      ASSERT_EQ(Words(unpacked[i]), Words(events[i])) << trial;
      ASSERT_EQ(block.MomentAt(i), events[i].at) << trial;
    }
  }
}

TEST(Blocks, AnEvenAnimationTakesOneBitForEachEvent) {
  std::vector<Event> events;
  for (std::uint16_t i = 0; i < Block::kMostEvents; ++i) {
    events.push_back(Event::Of(statescope::detail::StartOf(1000U + 7U * i) + 12, statescope::detail::EventKind::Entered,
                               i % 2 == 0 ? 40 : 41, 5));
  }
  EXPECT_EQ(Block(events.data(), events.size()).Bytes(), Block::kHeaderBytes + Block::kMostEvents / 8);
}

TEST(Texts, EachIsFoundUntilItsLastUseIsReleased) {
  statescope::detail::Texts texts;
  std::map<std::string, statescope::detail::TextId> kept;
  std::mt19937 random(1);
  for (int step = 0; step < 50'000; ++step) {
    const std::string text = std::to_string(random() % 3000);
    const auto known = kept.find(text);
    ASSERT_EQ(texts.Find(text), known != kept.end() ? known->second : 0) << step;
    if (known == kept.end()) {
      kept[text] = texts.Intern(text);
    } else if (random() % 2 == 0) {
      texts.Release(kept.extract(known).mapped());
    }
  }
  for (const auto& [text, id] : kept) EXPECT_EQ(texts[id], text);
}

class StoreModel : public testing::TestWithParam<std::size_t> {
 protected:
  struct Pair {
    Series series;
    std::deque<std::pair<Event, std::string>> model;  // It has what the series has lost too.
  };

  ~StoreModel() override {
    for (Pair& pair : m_pairs) m_store.Clear(pair.series);
  }

  void Push(Pair& pair) {
    m_now += m_random() % 3 == 0 ? statescope::detail::StartOf(m_random() % 9) : 2;
    const std::string text = m_random() % 50 == 0 ? "rare " + std::to_string(m_random() % 9) : "usual";
    const Event event = Event::Of(m_now, statescope::detail::EventKind::Entered,
                                  static_cast<std::uint16_t>(m_random() % 6), m_store.texts.Intern(text));
    m_store.Push(pair.series, event);
    pair.model.emplace_back(event, text);
  }

  void Act(Pair& pair) {
    const std::size_t size = pair.series.size();
    const std::size_t count = size == 0 ? 0 : 1 + m_random() % std::min<std::size_t>(size, 150);
    const auto choice = count == 0 ? 9 : m_random() % 10;
    if (choice == 0) {
      const auto cut = pair.series[size - count].at;
      m_store.DropFrom(pair.series, cut);
      pair.model.resize(pair.series.Lost() + size);
      while (pair.model.size() > pair.series.Lost() && pair.model.back().first.at >= cut) pair.model.pop_back();
      if (pair.series.empty() && !pair.model.empty()) {
        // The cut may lie among the lost events, so the last of those no longer says where the series stands.
        EXPECT_TRUE(pair.series.IsLostAtMost());
        pair.model.back().first.data = 0;
      }
    } else if (choice == 1) {
      m_store.DropOldest(pair.series, count);
    } else if (choice == 2) {
      const auto change = [](Event event) { return Event{event.at, event.data ^ std::uint64_t{1} << 50}; };
      m_store.Change(pair.series, size - count, change);
      for (std::size_t i = pair.model.size() - count; i < pair.model.size(); ++i)
        pair.model[i].first = change(pair.model[i].first);
    } else {
      for (auto i = m_random() % 200; i > 0; --i) Push(pair);
    }
  }

  void ExpectSame(const Pair& pair) {
    const Series& series = pair.series;
    ASSERT_EQ(series.Lost() + series.size(), pair.model.size());
    ASSERT_EQ(series.empty(), series.size() == 0);  // NOLINT(readability-container-size-empty)
    for (std::size_t i = 0; i < series.size(); i += 1 + m_random() % 40) {
      const auto& [event, text] = pair.model[static_cast<std::size_t>(series.Lost()) + i];
      ASSERT_EQ(Words(series[i]), Words(event));
      ASSERT_EQ(m_store.texts[event.Text()], text);
      const std::size_t until = series.CountUntil(event.at);
      ASSERT_TRUE(until > i && series[until - 1].at == event.at &&
                  (until == series.size() || series[until].at > event.at));
    }
    if (series.Lost() != 0) {
      ASSERT_EQ(series.SiteBefore(0), pair.model[static_cast<std::size_t>(series.Lost()) - 1].first.Where());
    }
  }

  std::mt19937 m_random{static_cast<unsigned>(GetParam())};
  Store m_store{GetParam()};
  std::array<Pair, 12> m_pairs;
  statescope::detail::Moment m_now = 0;
};

TEST_P(StoreModel, KeepsTheNewestEventsOfEachSeriesWithinItsBudget) {
  std::shared_ptr<const bool> lease;
  for (int step = 0; step < 2500; ++step) {
    Pair& pair = m_pairs[std::min(m_random() % m_pairs.size(), m_random() % m_pairs.size())];
    Act(pair);
    ASSERT_NO_FATAL_FAILURE(ExpectSame(pair)) << step;
    if (step % 100 == 0) lease = step % 200 == 0 ? m_store.LeaseBlocks() : nullptr;
    m_store.Tidy();
    ASSERT_TRUE(m_store.Trim()) << step;
  }
  std::size_t bytes = m_store.texts.Bytes();
  for (Pair& pair : m_pairs) {
    ExpectSame(pair);
    bytes += Store::BytesOf(pair.series);
  }
  EXPECT_EQ(m_store.Bytes(), bytes);
  for (Pair& pair : m_pairs) m_store.Clear(pair.series);
  EXPECT_EQ(m_store.texts.Find("usual"), 0U);
}

INSTANTIATE_TEST_SUITE_P(Budgets, StoreModel, testing::Values(2000, 9000, 16000, 60000, 1 << 24));

}  // namespace
}  // namespace test
