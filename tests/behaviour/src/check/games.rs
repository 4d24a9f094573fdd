//! Small seeded games for the audit, each written once and derived twice: bare, and with the marks
//! that the audit prints for the bare one.

use fastrand::Rng;
use fixed_loop::Interpolate;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

const DT: f32 = 1.0 / 60.0;

pub trait Play: Interpolate + Clone + Default {
    fn tick(&mut self, random: &mut Rng);

    /// Where things are drawn, such that none truly moves far in a tick unless it is put elsewhere.
    /// An angle is a point on a circle, and so is each axis of a world that wraps.
    fn points(&self) -> Vec<Vec2>;
}

fn around(value: f32, full: f32) -> Vec2 {
    Vec2::from_angle(value / full * TAU) * 100.0
}

fn heading(random: &mut Rng) -> Vec2 {
    Vec2::from_angle(random.f32() * TAU)
}

macro_rules! games {
    ($module:ident $(, $marks:meta)?) => {
        pub mod $module {
            use super::*;

            #[derive(Interpolate, Clone, Default)]
            pub struct Asteroids {
                pub ship: Ship,
                pub rocks: Vec<Rock>,
                pub score: f32,
            }

            #[derive(Interpolate, Clone, Default)]
            pub struct Ship {
                #[cfg_attr(any($($marks)?), interpolate(wrap = [0.0, 0.0]..[800.0, 600.0]))]
                pub pos: Vec2,
                pub vel: Vec2,
                #[cfg_attr(any($($marks)?), interpolate(radians))]
                pub nose: f32,
                pub steering: i8,
            }

            #[derive(Interpolate, Clone)]
            pub struct Rock {
                #[cfg_attr(any($($marks)?), interpolate(wrap = [0.0, 0.0]..[800.0, 600.0]))]
                pub pos: Vec2,
                pub drift: Vec2,
                #[cfg_attr(any($($marks)?), interpolate(degrees))]
                pub tumble: f32,
            }

            impl Play for Asteroids {
                fn tick(&mut self, random: &mut Rng) {
                    let (size, ship) = (vec2(800.0, 600.0), &mut self.ship);
                    if random.u8(..40) == 0 {
                        ship.steering = random.i8(-1..=1);
                    }
                    ship.nose = (ship.nose + f32::from(ship.steering) * 4.0 * DT).rem_euclid(TAU);
                    ship.vel = ship.vel * 0.99 + Vec2::from_angle(ship.nose) * 300.0 * DT;
                    ship.pos = (ship.pos + ship.vel * DT).rem_euclid(size);
                    for rock in &mut self.rocks {
                        rock.pos = (rock.pos + rock.drift * DT).rem_euclid(size);
                        rock.tumble = (rock.tumble + 90.0 * DT) % 360.0;
                    }
                    if self.rocks.len() < 12 && random.u8(..30) == 0 {
                        let pos = vec2(random.f32(), random.f32()) * size;
                        let drift = heading(random) * (40.0 + 80.0 * random.f32());
                        self.rocks.push(Rock { pos, drift, tumble: random.f32() * 360.0 });
                    } else if self.rocks.len() > 6 && random.u8(..90) == 0 {
                        self.rocks.remove(random.usize(..self.rocks.len()));
                        self.score += 100.0;
                    }
                }

                fn points(&self) -> Vec<Vec2> {
                    let rocks = self.rocks.iter().map(|rock| (rock.pos, around(rock.tumble, 360.0)));
                    let all = rocks.chain([(self.ship.pos, around(self.ship.nose, TAU))]);
                    all.flat_map(|(pos, turn)| [around(pos.x, 800.0), around(pos.y, 600.0), turn]).collect()
                }
            }

            /// The hero's respawn is marked already, and the camera's isn't.
            #[derive(Interpolate, Clone, Default)]
            pub struct Platformer {
                pub hero: Hero,
                #[cfg_attr(any($($marks)?), interpolate(teleport = 12.0))]
                pub camera: Vec2,
            }

            #[derive(Interpolate, Clone, Default)]
            pub struct Hero {
                pub x: f32,
                pub y: f32,
                pub rise: f32,
                #[interpolate(cut)]
                pub deaths: u32,
            }

            impl Play for Platformer {
                fn tick(&mut self, random: &mut Rng) {
                    let hero = &mut self.hero;
                    hero.rise = if hero.y > 0.0 { hero.rise - 900.0 * DT } else { 400.0 * f32::from(random.u8(..50) == 0) };
                    (hero.x, hero.y) = (hero.x + 200.0 * DT, (hero.y + hero.rise * DT).max(0.0));
                    self.camera = self.camera.lerp(vec2(hero.x, hero.y), 0.1);
                    if hero.x > 300.0 && random.u16(..300) == 0 {
                        (*hero, self.camera) = (Hero { deaths: hero.deaths + 1, ..Hero::default() }, Vec2::ZERO);
                    }
                }

                fn points(&self) -> Vec<Vec2> {
                    vec![vec2(self.hero.x, self.hero.y), self.camera]
                }
            }

            #[derive(Interpolate, Clone, Default)]
            pub struct Pool {
                pub bullets: [Bullet; 32],
                #[cfg_attr(any($($marks)?), interpolate(skip))]
                pub next_wave: f32,
            }

            #[derive(Interpolate, Clone, Default)]
            pub struct Bullet {
                #[cfg_attr(any($($marks)?), interpolate(teleport = 20.0))]
                pub at: Vec2,
                pub way: Vec2,
                pub alive: bool,
            }

            impl Play for Pool {
                fn tick(&mut self, random: &mut Rng) {
                    for bullet in self.bullets.iter_mut().filter(|bullet| bullet.alive) {
                        bullet.at += bullet.way * 600.0 * DT;
                        bullet.alive = bullet.at.length() < 900.0;
                    }
                    self.next_wave -= DT;
                    if self.next_wave <= 0.0 {
                        self.next_wave = 0.5;
                        for bullet in self.bullets.iter_mut().filter(|bullet| !bullet.alive).take(3) {
                            *bullet = Bullet { at: Vec2::ZERO, way: heading(random), alive: true };
                        }
                    }
                }

                fn points(&self) -> Vec<Vec2> {
                    self.bullets.iter().map(|bullet| bullet.at).collect()
                }
            }

            /// Its units are shuffled in every tick, and stand too close to be told apart by place.
            #[derive(Interpolate, Clone, Default)]
            pub struct Crowd {
                pub units: Vec<Unit>,
            }

            #[derive(Interpolate, Clone)]
            pub struct Unit {
                #[cfg_attr(any($($marks)?), interpolate(key))]
                pub id: u32,
                pub pos: Vec2,
            }

            impl Play for Crowd {
                fn tick(&mut self, random: &mut Rng) {
                    if self.units.is_empty() {
                        self.units.extend((0..40).map(|id| Unit { id, pos: heading(random) * 300.0 * random.f32() }));
                    }
                    self.units.iter_mut().for_each(|unit| unit.pos = Vec2::from_angle(0.01).rotate(unit.pos));
                    if random.u8(..3) == 0 {
                        random.shuffle(&mut self.units);
                    }
                }

                fn points(&self) -> Vec<Vec2> {
                    self.units.iter().map(|unit| unit.pos).collect()
                }
            }
        }
    };
}

games!(bare);
games!(marked, all());

/// Nothing here is drawn wrongly, though much of it is sudden. The names give no hint.
#[derive(Interpolate, Clone, Default)]
pub struct Calm {
    ball: Vec2,
    throw: Vec2,
    runner: f32,
    dash: u8,
    eased: Vec2,
    goal: Option<Discrete>,
    points: f32,
    coins: f32,
    clock: f64,
    pulse: f32,
}

#[derive(Interpolate, Clone, Copy)]
struct Discrete(i16, i16);

impl Play for Calm {
    fn tick(&mut self, random: &mut Rng) {
        self.throw.y -= 500.0 * DT;
        self.ball += self.throw * DT;
        if self.ball.y < 0.0 {
            self.ball.y = 0.0;
            self.throw = if self.throw.y > -20.0 {
                vec2(150.0, 600.0)
            } else {
                self.throw * vec2(1.0, -0.8)
            };
        }
        if self.ball.x.abs() > 400.0 {
            self.throw.x = -self.ball.x.signum() * self.throw.x.abs();
        }
        self.dash =
            if random.u8(..200) == 0 { random.u8(1..8) } else { self.dash.saturating_sub(1) };
        let walks = (self.clock as u32) % 4 < 2;
        self.runner += if self.dash > 0 { 400.0 } else { 100.0 * f32::from(walks) } * DT;
        if random.u8(..150) == 0 {
            self.goal = Some(Discrete(random.i16(-900..900), random.i16(-900..900)));
        }
        let goal = self.goal.map_or(Vec2::ZERO, |Discrete(x, y)| vec2(x.into(), y.into()));
        self.eased = self.eased.lerp(goal, 0.2);
        self.points += DT + if random.u8(..100) == 0 { 50.0 } else { 0.0 };
        self.coins += f32::from(random.u8(..100) == 0) * f32::from(random.u8(1..20));
        self.clock += f64::from(DT);
        self.pulse = (self.clock * 3.0).sin() as f32;
    }

    fn points(&self) -> Vec<Vec2> {
        Vec::new()
    }
}
