package shale.launcher.server;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import shale.launcher.host.Installation;
import shale.launcher.io.Terminal;

/**
 * What client and server say to each other. The client sends one request. The server answers with frames, each a kind,
 * a length and that many bytes, and the last is {@link Frame#EXIT} or {@link Frame#DECLINED}.
 */
final class Protocol {
    /** The kinds of frame. */
    enum Frame {
        OUTPUT,
        ERRORS,
        /** One byte: the exit status. */
        EXIT,
        /** The client must run the command by itself. */
        DECLINED
    }

    /** The most that a frame holds. */
    static final int MAX_FRAME = 1 << 16;

    private static final int MAX_ARGUMENTS = 1 << 20;

    /**
     * A command to run.
     *
     * @param fingerprint that of the client's installation
     */
    record Request(long fingerprint, Path directory, Set<Terminal.Trait> traits, List<String> arguments) {
        void writeTo(DataOutputStream output) throws IOException {
            output.writeLong(fingerprint);
            output.writeUTF(directory.toString());
            for (Terminal.Trait trait : Terminal.Trait.values()) {
                output.writeBoolean(traits.contains(trait));
            }
            output.writeInt(arguments.size());
            for (String argument : arguments) {
                output.writeUTF(argument);
            }
            output.flush();
        }

        static Request readFrom(DataInputStream input) throws IOException {
            long fingerprint = input.readLong();
            String directory = input.readUTF();
            Set<Terminal.Trait> traits = EnumSet.noneOf(Terminal.Trait.class);
            for (Terminal.Trait trait : Terminal.Trait.values()) {
                if (input.readBoolean()) {
                    traits.add(trait);
                }
            }
            int count = input.readInt();
            if (count < 0 || count > MAX_ARGUMENTS || !directory.startsWith("/") || directory.contains("\0")) {
                throw new IOException("not a request");
            }
            List<String> arguments = new ArrayList<>();
            while (arguments.size() < count) {
                arguments.add(input.readUTF());
            }
            return new Request(fingerprint, Path.of(directory), traits, arguments);
        }
    }

    private Protocol() {}

    /** Where the server of an installation listens: in {@code SHALE_SOCKET}, or else in a folder of the user's own. */
    static Path socket(Installation installation) {
        String named = System.getenv("SHALE_SOCKET");
        if (named != null && !named.isEmpty()) {
            return Path.of(named).toAbsolutePath();
        }
        String name =
                Integer.toHexString(installation.home().toString().hashCode()).concat(".socket");
        return Path.of(System.getProperty("user.home"), ".cache", "shale", name);
    }
}
