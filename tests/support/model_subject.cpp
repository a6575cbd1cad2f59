#include "support/model_subject.hpp"

namespace support {

AnySubject subject_of(const lw::Model<>& model) { return make_subject(model); }
AnySubject subject_of(const lw::Laden<lw::Model<>>& model) { return make_subject(model); }

}  // namespace support
