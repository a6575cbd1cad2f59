// Keeps a fitted robot in a file. It needs pugixml: link to linkwork::urdf. This is all set-up, and
// whatever is wrong with a file throws Error with the file and the cause.
#pragma once

// <windows.h> defines these two as macros, unless NOMINMAX is set.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include <linkwork/io/detail/fit_reader.hpp>
#include <linkwork/io/detail/fit_writer.hpp>
#include <linkwork/io/urdf.hpp>

namespace linkwork {

/// Writes a copy of the URDF file `source` with the fitted values in it, and all else as it was.
/// Bodies and friction go where URDF has them, and the rest into a <linkwork_fit> in each joint.
/// Throws Error if the fit has a joint or a body that the source lacks, or if the file cannot be
/// written. An earlier file is then left as it was.
inline void write_fit(const std::filesystem::path& path, const FittedRobot& fit,
                      const std::filesystem::path& source) {
  detail::replace_file(path, detail::FitWriter(fit, source).bytes());
}

/// Writes only the fitted values, for a robot that has no URDF file. load_fit reads them with the
/// model. Throws Error if the file cannot be written, and then leaves an earlier one as it was.
inline void write_fit(const std::filesystem::path& path, const FittedRobot& fit) {
  detail::replace_file(path, detail::FitWriter(fit).bytes());
}

/// The model with the values of a file that write_fit wrote, matched by name. The model gives the
/// geometry, gravity and limits. Throws Error if the file has no fit for one of its joints.
template <AnyModel M>
[[nodiscard]] FittedRobot load_fit(const std::filesystem::path& path, const M& model) {
  const detail::XmlFile file(detail::read_bytes(path, "a URDF"), path.string());
  return detail::read_fit(file, Builder(model).build());
}

/// The fitted robot of a URDF file that write_fit wrote, with the default UrdfOptions.
[[nodiscard]] inline FittedRobot load_fit(const std::filesystem::path& path) {
  const detail::XmlFile file(detail::read_bytes(path, "a URDF"), path.string());
  if (std::string_view(file.document().document_element().name()) == detail::bare_fit_root)
    detail::fail(path.string(), ": it holds only fitted values, so load_fit also needs the model");
  return detail::read_fit(file, load_urdf(path));
}

}  // namespace linkwork

#pragma pop_macro("max")
#pragma pop_macro("min")
