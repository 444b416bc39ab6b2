package shale.frontend.glsl.check;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.preprocess.Name;
import shale.frontend.glsl.preprocess.Names;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Precision;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.Special;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;
import shale.ir.api.type.Type;

/** Precision qualifiers and their defaults. They mean something in GLSL ES and for Vulkan. */
public final class Precisions {
    private final Checker checker;
    private final Names spellings;
    private final Map<GlslType, Name> keys = new HashMap<>();
    private boolean anyDefault;

    Precisions(Checker checker, Names spellings) {
        this.checker = checker;
        this.spellings = spellings;
    }

    Precision of(Declaration declaration) {
        Dialect dialect = checker.dialect();
        if (!dialect.isEs() && dialect.environment() != Environment.VULKAN) {
            return Precision.HIGH;
        }
        Precision declared = declaration.qualifiers().precision();
        return declared == Precision.NONE && !declaration.type().isOf(Scalar.BOOL) ? Precision.HIGH : declared;
    }

    public void setDefault(Qualifiers qualifiers, GlslType type, long position) {
        checker.qualifiers().allowOnly(qualifiers, Qualifier.PRECISION, "a default precision", position);
        if (!qualifiers.hasAny(Qualifier.PRECISION)) {
            checker.log().error(position, "expected 'lowp', 'mediump' or 'highp' after 'precision'");
        } else if (type == Numeric.FLOAT
                || type == Numeric.INT
                || type instanceof Opaque
                || type == Special.ATOMIC_COUNTER) {
            anyDefault = true;
            checker.scopes()
                    .bind(key(type), new Symbol.DefaultPrecision(qualifiers.among(Qualifier.PRECISION), position));
        } else if (type != Special.ERROR) {
            checker.log()
                    .error(position, "a default precision is for 'float', 'int' or an opaque type, not '" + type + "'");
        }
    }

    private Name key(GlslType type) {
        return keys.computeIfAbsent(type, unused -> spellings.intern("precision " + type));
    }

    /** Checks a declaration's precision, or gives it the default one. */
    void apply(Declaration declaration) {
        Qualifiers qualifiers = declaration.qualifiers();
        if (!anyDefault && !checker.dialect().isEs() && !qualifiers.hasAny(Qualifier.PRECISION)) {
            return;
        }
        GlslType governing = governingType(declaration.type().innermost());
        if (governing == null) {
            if (qualifiers.hasAny(Qualifier.PRECISION)
                    && declaration.type() != Special.ERROR
                    && !declaration.type().contains(Content.DOUBLE)) {
                checker.log().error(declaration.position(), "a '" + declaration.type() + "' cannot have a precision");
            }
        } else if (!qualifiers.hasAny(Qualifier.PRECISION)) {
            long inherited = checker.scopes().find(key(governing)) instanceof Symbol.DefaultPrecision set
                    ? set.qualifier()
                    : initialDefault(governing);
            if (inherited == 0) {
                checker.log()
                        .error(
                                declaration.position(),
                                "'" + governing + "' has no default precision here; add one, as in 'precision mediump "
                                        + governing + ";'");
                checker.scopes()
                        .bind(
                                key(governing),
                                new Symbol.DefaultPrecision(Qualifier.HIGHP.bit(), declaration.position()));
            }
            qualifiers.addAll(inherited);
        }
    }

    private static @Nullable GlslType governingType(GlslType type) {
        if (type.isOf(Scalar.FLOAT)) {
            return Numeric.FLOAT;
        }
        if (type.isOf(Scalar.INT) || type.isOf(Scalar.UINT)) {
            return Numeric.INT;
        }
        return type instanceof Opaque || type == Special.ATOMIC_COUNTER ? type : null;
    }

    private long initialDefault(GlslType type) {
        if (!checker.dialect().isEs() || type == Special.ATOMIC_COUNTER) {
            return Qualifier.HIGHP.bit();
        }
        if (type instanceof Opaque opaque) {
            boolean basic = opaque.spelling().equals("sampler2D")
                    || opaque.spelling().equals("samplerCube")
                    || opaque.image().usage() == Type.Usage.SAMPLER;
            return basic ? Qualifier.LOWP.bit() : 0;
        }
        if (checker.dialect().stage() != Stage.FRAGMENT) {
            return Qualifier.HIGHP.bit();
        }
        return type == Numeric.INT ? Qualifier.MEDIUMP.bit() : 0;
    }
}
