package shale.launcher.server;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import shale.launcher.host.Host;
import shale.launcher.io.Invocation;
import shale.launcher.io.Terminal;
import shale.launcher.io.UserPath;

/** One client's command, as the server runs it. */
final class Connection implements Runnable {
    private final Server server;
    private final SocketChannel channel;
    private final ToIntFunction<Session> commands;
    private volatile boolean abandoned;
    private volatile boolean stopping;

    Connection(Server server, SocketChannel channel, ToIntFunction<Session> commands) {
        this.server = server;
        this.channel = channel;
        this.commands = commands;
    }

    @Override
    public void run() {
        try (channel) {
            answer(Protocol.Request.readFrom(
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)))));
        } catch (IOException e) {
            LoggerFactory.getLogger(Connection.class).debug("A client has gone", e);
        }
    }

    private void answer(Protocol.Request request) throws IOException {
        server.inBackground(this::awaitDeparture);
        Terminal terminal =
                new Terminal(stream(Protocol.Frame.OUTPUT), stream(Protocol.Frame.ERRORS), request.traits());
        Invocation invocation = new Invocation(request.arguments(), request.directory(), terminal);
        if (!server.isBuild(request.fingerprint()) && request.arguments().indexOf("serve") != 0) {
            terminal.message("the server is from another build, and is not used; 'shale serve --stop' stops it");
            decline();
            return;
        }
        try {
            int status = commands.applyAsInt(new Served(invocation));
            if (stopping) {
                server.stopListening();
            }
            send(Protocol.Frame.EXIT, ByteBuffer.wrap(new byte[] {(byte) status}));
        } catch (Session.Declined e) {
            decline();
        } finally {
            if (stopping) {
                server.close();
            }
        }
    }

    private void decline() throws IOException {
        send(Protocol.Frame.DECLINED, ByteBuffer.allocate(1));
    }

    /** A client sends nothing after its request, so a read returns only when it has gone. */
    private void awaitDeparture() {
        try {
            channel.read(ByteBuffer.allocate(1));
        } catch (IOException e) {
            // The connection is closed either way.
        }
        abandoned = true;
    }

    private void send(Protocol.Frame kind, ByteBuffer content) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(1 + Integer.BYTES)
                .put((byte) kind.ordinal())
                .putInt(content.remaining());
        ByteBuffer[] frame = {header.flip(), content};
        while (content.hasRemaining()) {
            channel.write(frame);
        }
    }

    private OutputStream stream(Protocol.Frame kind) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int sent = 0; sent < length; sent += Protocol.MAX_FRAME) {
                    send(kind, ByteBuffer.wrap(bytes, offset + sent, Math.min(Protocol.MAX_FRAME, length - sent)));
                }
            }
        };
    }

    private final class Served implements Session {
        private final Invocation invocation;

        Served(Invocation invocation) {
            this.invocation = invocation;
        }

        @Override
        public Invocation invocation() {
            return invocation;
        }

        @Override
        public boolean isServed() {
            return true;
        }

        @Override
        public Host host(@Nullable UserPath pluginFolder) {

            return server.hostFor(pluginFolder).orElseThrow(Declined::new);
        }

        @Override
        public boolean cancelled() {
            return abandoned;
        }

        @Override
        public void stopServer() {
            stopping = true;
        }
    }
}
