#include "bouton/patterns/programs/input.hpp"

#include <algorithm>

namespace bouton::programs {

void Input::allow(const Literal& example, int level) {
    if (example.is_sequence()) {
        is_irregular = is_irregular || (has_entries && level >= depth);
        has_lists = has_lists || example.kind == Literal::Kind::list;
        depth = std::max(depth, level + 1);
        for (const Literal& item : example.items) {
            allow(item, level + 1);
        }
        return;
    }
    const bool is_string = example.kind == Literal::Kind::text;
    const bool is_number =
        example.kind == Literal::Kind::integer || example.kind == Literal::Kind::boolean;
    is_irregular = is_irregular || !(is_string || is_number) || level != depth ||
                   (has_entries && is_string != is_text);
    has_entries = true;
    is_text = is_string;
    is_beyond_ascii = is_beyond_ascii || std::ranges::any_of(example.text, [](unsigned char byte) {
                          return byte > 0x7f;
                      });
}

}  // namespace bouton::programs
