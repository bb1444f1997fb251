// Skirmish with a rule and a panel in C++: every house pays its owner gold. Given a file name, it draws a few frames
// with no window and saves the last.
#include <muster/client.h>

#include <cstddef>
#include <cstdio>
#include <string>

namespace {

struct Tithe {
    int paid;
};

const muster_field tithe_fields[] = {{"paid", MUSTER_FIELD_INT, offsetof(Tithe, paid), 0, 0, 0}};
const muster_component_def components[] = {{"tithe", sizeof(Tithe), tithe_fields, 1}};
constexpr int tithe_component = 0;
constexpr int ticks_between_payments = 5 * MUSTER_TICKS_PER_SECOND;

void collect(muster_match *match, void * /*context*/) {
    muster_event event;
    for (int i = 0; muster_read_event(match, i, &event); i++) {
        if (std::string(event.name) == "built" && std::string(event.type) == "house") {
            muster_add_component(match, tithe_component, event.entity);
        }
    }
    if (muster_tick(match) % ticks_between_payments != 0) {
        return;
    }
    for (muster_entity house = 0; (house = muster_next_with(match, tithe_component, house)) != 0;) {
        muster_entity_info info;
        muster_read_entity(match, house, &info);
        muster_add_stock(match, info.owner, "gold", 1);
        static_cast<Tithe *>(muster_get_component(match, tithe_component, house))->paid++;
    }
}

void draw(muster_panel *panel, muster_match *match, void * /*context*/) {
    muster_entity selected = 0;
    muster_panel_selection(panel, &selected, 1);
    const auto *tithe = static_cast<const Tithe *>(muster_get_component(match, tithe_component, selected));
    std::string text = tithe ? "This house has paid " + std::to_string(tithe->paid) : "Build a house, and select it.";
    muster_panel_text(panel, text.c_str());
}

} // namespace

int main(int argc, char **argv) {
    const muster_system_def system = {"tithe", collect, nullptr};
    const muster_panel_def panel = {"Tithe", 1.0f, 0.25f, draw, nullptr};
    muster_client_def def = muster_client_defaults();
    def.match.components = components;
    def.match.component_count = 1;
    def.match.systems = &system;
    def.match.system_count = 1;
    def.panels = &panel;
    def.panel_count = 1;
    if (argc > 1) {
        def.match.map = "meadows";
        def.frames = 3;
        def.width = 640;
        def.height = 360;
        def.screenshot = argv[1];
    }
    muster_error error;
    if (!muster_run_client(&def, &error)) {
        std::fprintf(stderr, "%s\n", error.message);
        return 1;
    }
}
