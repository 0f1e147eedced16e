#include "views/quoted_words.hpp"

#include <gmock/gmock.h>

namespace statescope::detail {
namespace {

TEST(QuotedWords, KeepSpacesInQuotesAndEveryBackslash) {
  for (const QuotesOpen quotes : {QuotesOpen::AtWordStart, QuotesOpen::Anywhere}) {
    const QuotedWords split = SplitQuotedWords(" 'a \"b'\t\"\" C:\\d\\ \r", quotes);
    EXPECT_THAT(split.words, testing::ElementsAre("a \"b", "", "C:\\d\\"));
    EXPECT_FALSE(split.has_open_quote);
    EXPECT_TRUE(SplitQuotedWords("a 'b c", quotes).has_open_quote);
  }
}

TEST(QuotedWords, AQuoteInsideAWordCountsOnlyWhereThatIsAskedFor) {
  EXPECT_THAT(SplitQuotedWords("Guard's dog's", QuotesOpen::AtWordStart).words,
              testing::ElementsAre("Guard's", "dog's"));
  EXPECT_THAT(SplitQuotedWords("--file='a b':3", QuotesOpen::Anywhere).words, testing::ElementsAre("--file=a b:3"));
}

}  // namespace
}  // namespace statescope::detail
