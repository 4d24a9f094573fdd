mod schedules;
mod ticker;
