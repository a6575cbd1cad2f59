// error: deleted function '[^']*with_payload
#include <linkwork/model/payload.hpp>

void lift() { linkwork::with_payload(linkwork::Model<>(), linkwork::Payload{}); }
