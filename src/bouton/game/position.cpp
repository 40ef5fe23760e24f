#include "bouton/game/position.hpp"

namespace bouton {

// The count comes first. After it an even code is a small number, and an odd one is the length of
// the digits that follow.
std::vector<Word> pack_integers(std::span<const Integer> numbers) {
    std::string bytes;
    append_varint(bytes, numbers.size());
    for (const Integer& number : numbers) {
        if (number.is_small() && zigzag(number.small()) >> 63 == 0) {
            append_varint(bytes, zigzag(number.small()) << 1);
        } else {
            const std::string digits = number.to_string(16);
            append_varint(bytes, digits.size() << 1 | 1);
            bytes += digits;
        }
    }
    std::vector<Word> words;
    pack_bytes(bytes, words);
    return words;
}

std::vector<Integer> unpack_integers(Position position) {
    std::string_view bytes = bytes_of(position);
    std::vector<Integer> numbers(take_varint(bytes));
    for (Integer& number : numbers) {
        if (const std::uint64_t code = take_varint(bytes); code % 2 == 0) {
            number = unzigzag(code / 2);
        } else {
            number = Integer::parse(bytes.substr(0, code / 2), 16).value_or(0);
            bytes.remove_prefix(code / 2);
        }
    }
    return numbers;
}

}  // namespace bouton
