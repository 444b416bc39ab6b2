package shale.launcher.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** A file that cannot be read or written, or does not hold what it should. */
public final class FileFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Takes a verb such as "read", and the file as the user knows it. */
    public FileFailure(String verb, String file, IOException cause) {
        super("cannot " + verb + " " + file + ": " + reason(cause), cause);
    }

    public FileFailure(String message) {
        super(message);
    }

    /** The operating system's words for a failure, which Java drops from some exceptions. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (failure instanceof NotDirectoryException) {
            return "Not a directory";
        }
        return String.valueOf(
                failure instanceof FileSystemException system ? system.getReason() : failure.getMessage());
    }
}
