//! `cnpl lsp`: a language server on standard input and output.
//!
//! A *document* is a script that is open in the editor, and its *address* is the URI by which the editor names it.
//! The `server` keeps the documents and routes each request to one of the `answers`. An answer rests on an `analysis`
//! of the document up to the cursor, which [`crate::assist`] makes.

mod address;
mod analysis;
mod answers;
mod document;
mod server;

use super::console::{Console, Status};
use crate::Result;
use gen_lsp_types::LspNotificationMethod::Exit;
use lsp_server::{Connection, Message};
use server::Server;
use std::time::Duration;

/// Errors are worked out after a pause this long, so that fast typing builds up no backlog.
const PAUSE: Duration = Duration::from_millis(30);

/// Serves until the editor says `exit` or goes away.
pub fn run(console: &mut Console) -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let mut server = Server::default();
    loop {
        let patience = if server.has_errors_to_publish() { PAUSE } else { Duration::MAX };
        let response = match connection.receiver.recv_timeout(patience) {
            Ok(Message::Request(request)) => Some(server.answer(request).into()),
            Ok(Message::Notification(notification)) if notification.method == Exit.as_str() => break,
            Ok(Message::Notification(notification)) => {
                // A notification has no response to carry a complaint. Editors log standard error.
                if let Err(error) = server.notice(&notification) {
                    console.tell(&format!("{}: {error}", notification.method));
                }
                continue;
            }
            Ok(Message::Response(_)) => continue,
            Err(silence) if silence.is_timeout() => None,
            Err(_) => break,
        };
        let send = |message| connection.sender.send(message).is_ok();
        let is_heard = response.is_none_or(send) && server.publish_errors().into_iter().all(send);
        if !is_heard {
            break;
        }
    }
    drop(connection);
    console.status = if server.is_shut_down() { Status::Held } else { Status::Failed };
    Ok(threads.join()?)
}
