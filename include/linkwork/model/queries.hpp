// What every kind of model answers about itself.
#pragma once

#include <linkwork/model/detail/read_back.hpp>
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

  /// The size of q. It is dof(), and is here for code that also serves a Floating robot.
  [[nodiscard]] constexpr int position_count() const noexcept { return dof(); }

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
    return described().handle(find(described().frames, "frame", name));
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
    return described().frames[index_of(handle)].name.in(data().text);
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

  /// The frame on which the joint with this index is mounted.
  [[nodiscard]] constexpr Frame joint_parent(int index) const {
    return frame_parent(joint_link(index));
  }

  /// The frame of the link that the joint with this index moves.
  [[nodiscard]] constexpr Frame joint_link(int index) const {
    return described().handle(at(described().joints, "joint", index).link);
  }

  /// The placement of a joint in its parent frame, with the joint at zero. The axis goes through
  /// its origin. At position x, the link's pose in the parent frame is joint_placement, then a turn
  /// about joint_axis or a shift along it by x, then link_placement.
  [[nodiscard]] constexpr Placement joint_placement(int index) const {
    return Placement(at(described().joints, "joint", index).X_PJ);
  }

  /// The unit vector that a joint turns about or slides along, in the axes of joint_placement.
  [[nodiscard]] constexpr Xyz joint_axis(int index) const {
    return detail::to_xyz(at(described().joints, "joint", index).axis_J);
  }

  /// The placement of a link's frame after the motion of the joint with this index. It is the
  /// identity, except for a standard DH row, where it is Tz(d) Tx(a) Rx(alpha).
  [[nodiscard]] constexpr Placement link_placement(int index) const {
    return Placement(detail::numbers_of(data(), joint_link(index).index()).X_PF);
  }

  /// The leaders and the offset of the joint with this index, as they were described. It is empty
  /// if the joint is a coordinate.
  [[nodiscard]] std::optional<Coupling> joint_coupling(int index) const {
    return detail::coupling_of(data(), joint_name(index));
  }

  /// The index of the joint whose position is the coordinate with this index in q. It is -1 for a
  /// coordinate that was added by itself, such as a motor of a differential.
  [[nodiscard]] constexpr int coordinate_joint(int index) const {
    return at(data().coordinate_rows, "coordinate", index).is_free ? -1
                                                                   : joint(coordinate_name(index));
  }

  /// The frame on which this frame, or its joint, was added. For the base it is Frame(), whose
  /// index is -1. A parent's index is lower than its child's.
  [[nodiscard]] constexpr Frame frame_parent(Frame handle) const {
    return described().handle(described().frames[index_of(handle)].parent);
  }

  /// The placement of a frame in frame_parent, with every joint at zero. The base's is in the
  /// world.
  [[nodiscard]] constexpr Placement frame_placement(Frame handle) const {
    return Placement(detail::pose_in_parent(data(), index_of(handle)));
  }

  /// The index of the joint that moves a frame's link, or -1 for a frame that is fixed to the base.
  [[nodiscard]] constexpr int frame_joint(Frame handle) const {
    return described().frames[index_of(handle)].joint;
  }

  /// The moving link, or else the base, to which a frame is fixed. A link's frame gives itself.
  [[nodiscard]] constexpr Frame frame_link(Frame handle) const {
    return described().handle(described().link_of(index_of(handle)));
  }

  /// The placement of a frame in the frame of its link, which frame_link gives.
  [[nodiscard]] constexpr Placement placement_in_link(Frame handle) const {
    const auto X_PF = [this](int i) { return detail::pose_in_parent(data(), i); };
    return Placement(described().pose_in_link(index_of(handle), X_PF));
  }

  /// The body that was given to this frame, described in it. Several count as one. In a laden
  /// model, a payload counts towards its link's frame, and an invalid payload throws Error.
  [[nodiscard]] constexpr Body frame_body(Frame handle) const {
    return detail::own_body(self(), index_of(handle));
  }

  /// The whole body of the link to which a frame is fixed: the bodies of all its frames and its
  /// payloads, as one. It is described in the link's frame, which frame_link gives.
  [[nodiscard]] constexpr Body link_body(Frame handle) const {
    return detail::whole_body(self(), described().link_of(index_of(handle)));
  }

  /// The placement of the base frame in the world.
  [[nodiscard]] constexpr Placement base_placement() const { return frame_placement(Frame(0)); }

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

  constexpr const auto& described() const { return data().described; }

  constexpr int find(const auto& rows, std::string_view kind, std::string_view name) const {
    return detail::index_named(rows, data().text, kind, name);
  }

  constexpr int index_of(Frame handle) const {
    const detail::Name name = at(described().frames, "frame", handle.index()).name;
    if (!data().has(handle)) {
      detail::fail("the frame belongs to another robot; frame ", handle.index(), " here is '",
                   name.in(data().text), "'");
    }
    return handle.index();
  }

  static constexpr const auto& at(const auto& rows, std::string_view kind, int index) {
    if (index < 0 || index >= rows.size()) {
      detail::fail("the model has no ", kind, " of index ", index, "; it has ", rows.size());
    }
    return rows[index];
  }
};

}  // namespace linkwork
