// error: must not be negative
#include <linkwork/model/dh.hpp>

constexpr std::array rows{linkwork::DhRow{.body = {.mass = -1}}};
constexpr auto arm = linkwork::from_dh(linkwork::Dh::standard, rows);
