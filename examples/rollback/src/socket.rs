//! A socket that only this machine can reach. ggrs's own listens on every interface.

use ggrs::{Message, NonBlockingSocket};
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

pub struct Loopback(UdpSocket);

impl Loopback {
    pub fn bind() -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

/// A failure is a lost packet, which ggrs expects.
impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        _ = postcard::to_allocvec(message).map(|bytes| self.0.send_to(&bytes, address));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut buffer, mut messages) = ([0; 4096], Vec::new());
        while let Ok((length, from)) = self.0.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (from, message)));
        }
        messages
    }
}
