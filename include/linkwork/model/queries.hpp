// What every kind of model answers about itself.
#pragma once

#include <linkwork/model/detail/access.hpp>
#include <linkwork/model/detail/warnings.hpp>
#include <string>
#include <vector>

namespace linkwork {

/// \cond
template <class T, int N, int MaxJoints>
class Model;
/// \endcond

/// What every model answers about itself: the base class of Model, Static and Laden, which is
/// `Self`. A name, an index or a frame that the model does not have throws Error.
template <class Self, class T, int N, int MaxJoints>
class ModelQueries {
  // The names of a Static or a Laden lie elsewhere, and outlast it.
  using NameOfTemporary =
      std::conditional_t<std::same_as<Self, Model<T, N, MaxJoints>>, CopiedName, std::string_view>;

 public:
  using Scalar = T;  ///< The scalar of the model's arguments and results.
  static constexpr int dof_at_compile_time = N;  ///< The number of coordinates, or Dynamic.
  static constexpr int max_dof = N == Dynamic ? MaxJoints : N;  ///< The most coordinates.
  static constexpr int max_joints = MaxJoints;                  ///< The most moving joints.

  /// The number of independent coordinates, which is the size of q, v, a and tau.
  [[nodiscard]] constexpr int dof() const noexcept { return N == Dynamic ? data().dof : N; }

  /// The number of moving joints, coupled ones included.
  [[nodiscard]] constexpr int joint_count() const noexcept { return data().joints; }

  /// The number of frames, the base included.
  [[nodiscard]] constexpr int frame_count() const noexcept { return data().frames.size(); }

  /// A coordinate's index in q.
  [[nodiscard]] constexpr int coordinate(std::string_view name) const {
    return find(data().coordinate_rows, "coordinate", name);
  }

  /// A joint's index, in the order the joints were added. Without couplings it is the coordinate's.
  [[nodiscard]] constexpr int joint(std::string_view name) const {
    return find(data().joint_rows, "joint", name);
  }

  /// A handle to the frame of this name, for the per-cycle calls.
  [[nodiscard]] constexpr Frame frame(std::string_view name) const {
    const int index = find(data().frame_labels, "frame", name);
    return {index, data().frames[index].path};
  }

  /// The name of the coordinate with this index in q. It lasts as long as the model.
  [[nodiscard]] constexpr std::string_view coordinate_name(int index) const& {
    return at(data().coordinate_rows, "coordinate", index).name.in(data().text);
  }

  /// The name of the joint with this index. It lasts as long as the model.
  [[nodiscard]] constexpr std::string_view joint_name(int index) const& {
    return at(data().joint_rows, "joint", index).name.in(data().text);
  }

  /// The name of a frame. It lasts as long as the model. A frame of another robot throws Error.
  [[nodiscard]] constexpr std::string_view frame_name(Frame handle) const& {
    const std::string_view name =
        at(data().frame_labels, "frame", handle.index()).name.in(data().text);
    if (!data().has(handle)) {
      detail::fail("the frame belongs to another robot; frame ", handle.index(), " here is '", name,
                   "'");
    }
    return name;
  }

  /// The name of a temporary model's coordinate, as a copy where a view would not last.
  [[nodiscard]] constexpr NameOfTemporary coordinate_name(int index) const&& {
    return NameOfTemporary(coordinate_name(index));
  }

  /// The name of a temporary model's joint, as a copy where a view would not last.
  [[nodiscard]] constexpr NameOfTemporary joint_name(int index) const&& {
    return NameOfTemporary(joint_name(index));
  }

  /// The name of a temporary model's frame, as a copy where a view would not last.
  [[nodiscard]] constexpr NameOfTemporary frame_name(Frame handle) const&& {
    return NameOfTemporary(frame_name(handle));
  }

  /// The limits of the coordinate with this index in q, as they were described.
  [[nodiscard]] constexpr Limits limits(int index) const {
    return at(data().coordinate_rows, "coordinate", index).limits;
  }

  /// The limits of the joint with this index, as they were described.
  [[nodiscard]] constexpr Limits joint_limits(int index) const {
    return at(data().joint_rows, "joint", index).limits;
  }

  /// The friction of the joint with this index.
  [[nodiscard]] constexpr Friction joint_friction(int index) const {
    return at(data().joint_rows, "joint", index).friction;
  }

  /// Whether the joint with this index turns or slides.
  [[nodiscard]] constexpr JointType joint_type(int index) const {
    return at(data().links, "joint", index).slides ? JointType::prismatic : JointType::revolute;
  }

  /// A coordinate's reflected rotor inertia [kg m^2] or [kg].
  [[nodiscard]] constexpr double rotor_inertia(int index) const {
    return detail::as<double>(at(data().rotors, "coordinate", index));
  }

  /// The acceleration of gravity, in world axes [m/s^2].
  [[nodiscard]] constexpr Xyz gravity() const noexcept { return data().gravity_W; }

  /// The mass of all bodies, those fixed to the base included [kg].
  [[nodiscard]] constexpr double total_mass() const noexcept {
    if (!detail::Access::valid(self())) return detail::not_a_number<double>();
    double sum = 0;
    for (int i = detail::ground; i < joint_count(); ++i)
      sum += detail::as<double>(detail::Access::masses(self())[i].body.m);
    return sum;
  }

  /// What is odd about the description but was accepted as written, one sentence each.
  [[nodiscard]] std::vector<std::string> warnings() const { return detail::warnings_of(data()); }

 private:
  constexpr const Self& self() const { return static_cast<const Self&>(*this); }
  constexpr const detail::Tables<detail::Parameter<T>, N, MaxJoints>& data() const {
    return detail::Access::tables(self());
  }

  constexpr int find(const auto& rows, std::string_view kind, std::string_view name) const {
    for (int i = 0; i < rows.size(); ++i) {
      if (rows[i].name.in(data().text) == name) return i;
    }
    detail::fail("the model has no ", kind, " named '", name, "'; it has ", some_names(rows));
  }

  std::string some_names(const auto& rows) const {
    constexpr int most = 20;
    std::string names = rows.size() == 0 ? "none" : "";
    for (int i = 0; i < std::min(rows.size(), most); ++i) {
      names += detail::text(i == 0 ? "" : ", ", rows[i].name.in(data().text));
    }
    return rows.size() > most ? detail::text(names, " and ", rows.size() - most, " more") : names;
  }

  static constexpr const auto& at(const auto& rows, std::string_view kind, int index) {
    if (index < 0 || index >= rows.size()) {
      detail::fail("the model has no ", kind, " of index ", index, "; it has ", rows.size());
    }
    return rows[index];
  }
};

}  // namespace linkwork
