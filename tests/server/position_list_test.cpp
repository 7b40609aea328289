#include "server/planning/position_list.hpp"

#include <gmock/gmock.h>

#include "core/base/errors.hpp"
#include "tests/support/messages.hpp"

namespace residuum::server {
namespace {

using testing::ElementsAre;
using testing::Key;

PositionList read(std::string_view text, std::string_view name = "exponent") {
  return parse_position_list(bytes_of(text), name);
}

TEST(PositionList, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "127\n86243",
           "\uFEFF127\r\n86243\r\n",
           "127\r86243\r",
           "127\r86243\n",
           "\tExponent\n0\t127\n1\t86243",
           "My \"best\" ones\n\"127\";\n\"86243\";",
           "sep=;\nexponent;\n127;\n86243;",
           "sep=|\nbits|exponent\n1|127\n2|86243",
           "Title\n\nexponent;\n127;\n;\n86243;\n",
           "\"86,243\",,\n m127 # A comment, \"with a quote\n127\n",
           "Exponent\n127\n86,243\n",
           "Exposant \u00E0 tester\n127\n86243",
           "Exposant \xE0 tester\n127\n86243",
           "Wanted,,\nNumber,,\n127,,\n86243,,",
           "Wanted in 2027\nExponents\n127\n86243",
           "#TYPE System.Int32\r\n\"Value\"\r\n\"127\"\r\n\"86243\"\r\n",
           "Exponent,Factor\n127,223\n86243,\n",
           "Bits;Exponent\n67,5;127\n;86243\n",
           "Note\tBits\tp\n\t\t127\na, b\t70\t86243\n",
           "Note,Exponent\n\"two\n5\n# lines\",127\n\"no. # 3\",\"86,243\"",
       }) {
    EXPECT_THAT(read(text), ElementsAre(Key(127), Key(86243))) << text;
  }
  EXPECT_THAT(read("size,Task ID\n40,7", "task"), ElementsAre(Key(7)));
}

TEST(PositionList, NamesTheLineThatIsAmbiguous) {
  for (const char* text : {"7\n86.243",
                           "7\n86243,77",
                           "7\n37,223",
                           "7\n37;223",
                           "7\n37\t223",
                           "7\n1.4E+08",
                           "7\nnext",
                           "exponent\nn/a\n7",
                           "7\n#N/A",
                           "Title\n#N/A\n7",
                           "Title\n7O1\n7",
                           "7\n-11",
                           "7\n18446744073709551616",
                           "start,end\n100,200",
                           "Title\n100,200",
                           "exponent,factor\n,223",
                           "exponent,factor\n86,243,223",
                           "Title\nexponent,p\n7,11",
                           "7\n\"11\n13\n",
                           "7\nexponent\n11",
                           "p\n,223",
                           "p\n37,,223",
                           "p,note\n7,\"big\" one\n11,\n13,\"x\""}) {
    EXPECT_THAT(message_of<InputError>([&] { read(text); }), testing::StartsWith("line 2: "))
        << text;
  }
}

}  // namespace
}  // namespace residuum::server
