//! What the blending and input plugins share.

use crate::markers;
use crate::schedules::SchedulesPlugin;
use bevy_app::App;

/// Adds the schedules and the markers, unless another plugin already has.
pub(crate) fn add_to(app: &mut App) {
    if !app.is_plugin_added::<SchedulesPlugin>() {
        app.add_plugins(SchedulesPlugin);
        markers::add_to(app);
    }
}
