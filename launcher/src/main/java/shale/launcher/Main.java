package shale.launcher;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import shale.launcher.host.Installation;
import shale.launcher.io.Invocation;
import shale.launcher.io.Terminal;
import shale.launcher.server.Client;

/** The {@code shale} program: hands the command to a running server, or else runs it in this process. */
public final class Main {
    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] arguments) throws InterruptedException {
        Terminal terminal = Terminal.ofThisProcess();
        Invocation invocation = new Invocation(List.of(arguments), Path.of("").toAbsolutePath(), terminal);
        Installation installation = Installation.ofThisClass();
        OptionalInt served = Client.forward(installation, invocation);
        if (served.isPresent()) {
            System.exit(served.getAsInt());
        }
        Standalone.run(installation, invocation);
    }
}
