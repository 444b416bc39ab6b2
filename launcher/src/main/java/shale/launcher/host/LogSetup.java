package shale.launcher.host;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.DefaultJoranConfigurator;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;

/**
 * Sets Logback up when something first logs. A program's own {@code logback.xml} comes first. Without one, the variable
 * {@code SHALE_LOG} gives the level of what goes to standard error, and by default nothing does.
 */
public final class LogSetup extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext logging) {
        Configurator fromFile = new DefaultJoranConfigurator();
        fromFile.setContext(logging);
        if (fromFile.configure(logging) != ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY) {
            Logger root = logging.getLogger(Logger.ROOT_LOGGER_NAME);
            root.setLevel(Level.toLevel(System.getenv("SHALE_LOG"), Level.OFF));
            root.addAppender(standardError(logging));
        }
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static ConsoleAppender<ILoggingEvent> standardError(LoggerContext logging) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(logging);
        encoder.setPattern("%d{HH:mm:ss.SSS} %level %logger{0}: %msg%n");
        encoder.start();
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(logging);
        appender.setTarget("System.err");
        appender.setEncoder(encoder);
        appender.start();
        return appender;
    }
}
