package shale.launcher.server;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import shale.launcher.host.Installation;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.FileFailure;
import shale.launcher.io.Invocation;
import shale.launcher.io.Terminal;

/** Hands a command to the server, if one runs. It loads neither the framework nor the argument parser. */
public final class Client {
    private final Terminal terminal;
    private boolean relayed;

    private Client(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns the command's exit status, or nothing if this process must run it. */
    public static OptionalInt forward(Installation installation, Invocation invocation) {
        return forward(Protocol.socket(installation), installation, invocation);
    }

    /** The same, for a server on a given socket. */
    public static OptionalInt forward(Path socket, Installation installation, Invocation invocation) {
        if (!socket.toFile().exists() || needsOwnDescriptors(invocation.arguments())) {
            return OptionalInt.empty();
        }
        Terminal terminal = invocation.terminal();
        Client client = new Client(terminal);
        try {
            // Somebody else's server would read and write files as that user.
            if (!Files.getOwner(socket).getName().equals(System.getProperty("user.name"))) {
                return OptionalInt.empty();
            }
            return client.exchange(
                    socket,
                    new Protocol.Request(
                            installation.fingerprint(),
                            invocation.directory(),
                            terminal.traits(),
                            invocation.arguments()));
        } catch (IOException e) {
            if (!client.relayed) {
                return OptionalInt.empty();
            }
            terminal.message("error: the server stopped before the command ended");
            return OptionalInt.of(ExitStatus.FAULT);
        } catch (FileFailure e) {
            terminal.message("error: " + e.getMessage());
            return OptionalInt.of(ExitStatus.FAILED);
        }
    }

    /** An editor talks over standard input, and such paths as {@code /dev/stdin} mean something else to the server. */
    private static boolean needsOwnDescriptors(List<String> arguments) {
        for (String argument : arguments) {
            if (argument.contains("/dev/std") || argument.contains("/dev/fd/") || argument.contains("/proc/self/")) {
                return true;
            }
        }
        return arguments.indexOf("lsp") == 0;
    }

    private OptionalInt exchange(Path socket, Protocol.Request request) throws IOException {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            request.writeTo(new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel))));
            DataInputStream input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
            while (true) {
                int kind = input.readUnsignedByte();
                int length = input.readInt();
                if (kind >= Protocol.Frame.values().length || length < 1 || length > Protocol.MAX_FRAME) {
                    throw new IOException("not a frame");
                }
                byte[] content = new byte[length];
                input.readFully(content);
                switch (Protocol.Frame.values()[kind]) {
                    case OUTPUT -> terminal.write(content);
                    case ERRORS -> terminal.writeError(content);
                    case EXIT -> {
                        return OptionalInt.of(content[0]);
                    }
                    case DECLINED -> {
                        return OptionalInt.empty();
                    }
                }
                relayed = true;
            }
        }
    }
}
