#pragma once

#include <string>
#include <string_view>

namespace rookery {

/// A 128-bit FNV-1a hash, which names and checks content. It guards against accidents, but not against
/// forgery.
class Digest {
  public:
    /// The length is hashed too, so that ("ab", "c") and ("a", "bc") differ.
    Digest& add(std::string_view bytes);

    /// Returns 32 hexadecimal digits.
    std::string hex() const;

  private:
    __extension__ using Word128 = unsigned __int128;

    Word128 state_ = Word128{0x6c62272e07bb0142} << 64 | 0x62b821756295c58d;
};

}  // namespace rookery
