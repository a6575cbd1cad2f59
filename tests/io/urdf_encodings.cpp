// A URDF as people save it gives the same model, and the same line in a message.

#include "io/saved_text.hpp"
#include "io/urdf_text.hpp"

using namespace saved_text;
using namespace urdf_text;

namespace {

/// Letters of two bytes in UTF-8 fill line 2, so that counting the wrong unit misses the line.
std::string latin1_sample(Text axis) {
  return "<?xml version='1.0'?>\n<!-- " + std::string(300, '\xe9') + " -->\n" +
         robot(link("base") + link("\xe9paule", weight()) +
               joint("j", "continuous", "base", "\xe9paule", "\n<axis xyz='" + axis + "'\n/>\n"));
}

}  // namespace

TEST_CASE("Every encoding and line end of a URDF gives the same model", "[urdf]") {
  const lw::Model<> expected = parse(utf8(latin1_sample("0 1 0")));
  CHECK(expected.frame_name(lw::Frame(1)) == "\xc3\xa9paule");
  for (Text form : every_form(latin1_sample("0 1 0"))) check_same_robot(parse(form), expected);
}

TEST_CASE("Every encoding and line end of a URDF gives the same line", "[urdf]") {
  for (Text form : every_form(latin1_sample("0 1")))
    check_says(refusal(form), {"line 7:", "\"0 1\""});
  for (Text form : every_form(latin1_sample("0 1 0' oops='1' '")))
    check_says(refusal(form), {"line 7:", "XML"});
}

TEST_CASE("A name in undeclared Latin-1 is refused with the remedy", "[urdf]") {
  check_says(refusal(latin1_sample("0 1 0")), {"line 5", "ISO-8859-1"});
}

TEST_CASE("Padding and the locale do not change a URDF's numbers", "[urdf]") {
  const lw::Model<> expected = parse(pendulum(weight(), "<origin xyz='0.5 -1.25 20'/>"));
  const CommaLocale locale;
  check_same_robot(parse(pendulum(weight(), "<origin xyz=' +.5\t-01.250\r\n  2.E+1 '/>")),
                   expected);
  check_says(refusal(pendulum("", "<dynamics damping='-0.5'/>")), {"-0.5"});
  check_says(refusal(pendulum("", "<dynamics damping='0,5'/>")), {"0,5", "decimal point"});
}
