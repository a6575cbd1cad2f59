// Which robot springs, drives or a duty were made for.
#pragma once

#include <linkwork/model/arguments.hpp>
#include <string>
#include <vector>

namespace linkwork::detail {

struct Owner {
  Key key = 0;
  int dof = 0;
  std::vector<std::string> coordinates = {};

  static Owner of(const AnyModel auto& model) {
    Owner owner{Access::tables(model).coordinates_key, model.dof()};
    for (int i = 0; i < owner.dof; ++i) owner.coordinates.emplace_back(model.coordinate_name(i));
    return owner;
  }

  LINKWORK_INLINE bool is(const AnyModel auto& model) const {
    return key == Access::tables(model).coordinates_key && dof == model.dof();
  }

  /// Refuses `what`, which was made for this robot, unless `user` is the same one.
  void check(std::string_view what, const Owner& user) const {
    if (key == user.key && dof == user.dof) return;
    if (coordinates == user.coordinates) {
      fail(what, " belong to another robot, which also has ", names(),
           " but other links or joints");
    }
    fail(what, " belong to another robot, which has ", names(), "; this one has ", user.names());
  }

  std::string names() const {
    std::string result = text(dof, dof == 1 ? " coordinate" : " coordinates");
    for (const std::string& name : coordinates) result += text(", '", name, "'");
    return result;
  }
};

}  // namespace linkwork::detail
