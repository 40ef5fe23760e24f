#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

void Journal::save(Object& object, Touch touch) {
    if (saved_.contains(&object)) {
        return;
    }
    Value before;
    if (const auto* const sequence = dynamic_cast<Sequence*>(&object)) {
        const bool is_whole = touch.item == Touch::whole;
        before = is_whole ? make_sequence(heap_, Type::list, sequence->items.span())
                          : sequence->items[touch.item];
        work_ += is_whole ? sequence->items.size() : 1;
        records_.push_back(
            {.object = Value(Type::list, &object), .item = touch.item, .before = before});
    } else if (const auto* const table = dynamic_cast<Table*>(&object)) {
        before = make_table(heap_, Type::dict);
        before.as<Table>().assign(*table);
        work_ += table->own_entries().size();
        records_.push_back(
            {.object = Value(Type::dict, &object), .item = touch.item, .before = before});
    } else {
        can_undo_ = false;
    }
    if (touch.item == Touch::whole) {
        saved_.insert(&object);
    }
}

bool Journal::undo() {
    for (; !records_.empty(); records_.pop_back()) {
        const Record& record = records_.back();
        if (record.object.is_dict()) {
            record.object.as<Table>().assign(record.before.as<Table>());
        } else if (record.item == Touch::whole) {
            items_of(record.object).swap(items_of(record.before));
        } else {
            items_of(record.object)[record.item] = record.before;
        }
    }
    saved_.clear();
    return std::exchange(can_undo_, true);
}

}  // namespace bouton::rules
