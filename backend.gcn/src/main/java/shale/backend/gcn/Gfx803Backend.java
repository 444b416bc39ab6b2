package shale.backend.gcn;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.service.Backend;
import shale.isa.gcn.Chip;

/** The backend for Polaris. */
@Component(service = Backend.class)
public final class Gfx803Backend extends GcnBackend {
    public Gfx803Backend() {
        super(Chip.GFX803);
    }
}
