package shale.ir.api.service;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.ChangeQueue;
import shale.ir.api.Shader;

/** The one worklist driver: empties a shader's {@link ChangeQueue} through the rewriters of the current phase. */
@ConsumerType
public interface Simplifier {
    /**
     * An open rewriter.
     *
     * @param name the rewriter's name, for messages
     */
    record Active(String name, Rewriter.Session session) {}

    /** Runs until the queue is empty. Rewriters that undo each other end in an exception, never in a hang. */
    void simplify(Shader shader, List<Active> rewriters, PassContext context);
}
