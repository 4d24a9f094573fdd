use crate::ms;
use fixed_loop::{FixedLoop, Smoothing, TickRate, net::Prediction};

#[test]
fn a_prediction_does_not_smooth_a_frame_over_its_catch_up_limit() {
    let game = FixedLoop::<f32>::new(TickRate::from_hz(100), 0.0)
        .with_smoothing(Smoothing::Average(4))
        .with_catch_up_limit(ms(50));
    let mut me = Prediction::new(game);
    let due = [10, 10, 10, 10, 200, 10, 10].map(|frame| me.advance(ms(frame), |_, _| {}));
    assert_eq!(due.map(|due| due.ticks()), [1, 1, 1, 1, 5, 1, 1]);
    assert_eq!(due[4].dropped(), ms(150));
}
