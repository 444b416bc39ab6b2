package shale.opt.algebraic.api;

import org.osgi.annotation.versioning.ProviderType;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;

/** Turns {@code .rules} files into rewriters. It keeps no reference to what it is given or returns. */
@ProviderType
public interface RuleService {
    /** The option of every rule rewriter that names a rule whose near misses are reported as notes. */
    String EXPLAIN = "explain";

    /** What precedes a rule's name in the event that counts its firings. */
    String FIRED = "rule ";

    /** The property that every loaded rewriter provides. The shipped rules and lowerings let those go first. */
    String PLUG_IN_RULES = "plug-in-rules";

    /**
     * Checks that a file's rules are well formed and sound, and that they and the shipped rules come to an end.
     *
     * @throws CompileException with a located error for each rule that is refused
     */
    CheckSummary check(Source file, Vocabulary vocabulary);

    /**
     * Checks a file, and returns the rewriter that applies it in the phases and for the targets of its header.
     *
     * @param name the rewriter's name in the pipeline and in settings
     * @throws CompileException as {@link #check} does
     */
    Rewriter load(String name, Source file, Vocabulary vocabulary);

    /**
     * Like {@link #load}, for a file that the build of its own bundle has checked. Nothing is evaluated, and a rule is
     * not read until its opcode turns up, so this costs next to nothing at start-up.
     */
    Rewriter loadChecked(String name, Source file, Vocabulary vocabulary);
}
