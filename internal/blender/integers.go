package blender

import (
	"iter"

	"wfc/internal/value"
)

// The server converts most arguments to their declared type, so 3 and 3.0 are the same to it. This file knows the
// arguments that reach Blender as they were sent.

// floatProperties take a float in every modifier of Blender 3.4 that has them. Any other property may ignore 3.0 where it takes 3.
const floatProperties = "adaptivity add_threshold angle angle_limit aspect_x aspect_y bake_foam_fade bevel_convex bisect_threshold branch_smoothing center " +
	"choppiness constant_offset_displace crease_weight damping damping_time default_weight default_weight_a default_weight_b density depth " +
	"double_threshold edge_crease_inner edge_crease_outer edge_crease_rim eval_factor eval_frame eval_time exterior_band_width factor " +
	"falloff falloff_radius fetch_jonswap fit_length foam_coverage frame_duration frame_scale height interior_band_width islands_precision " +
	"lambda_border lambda_factor lifetime limits mask_constant matrix_inverse max_dist max_distance merge_threshold mid_level min_dist " +
	"mirror_offset_u mirror_offset_v mix_factor mix_limit narrowness nonmanifold_merge_threshold offset offset_u offset_v particle_amount " +
	"particle_offset position profile project_limit protect radius random_position random_rotation ratio ray_radius relative_offset_displace " +
	"remove_threshold rotation scale scale_x scale_y screw_offset sharpen_peak_jonswap sharpness size speed split_angle spread " +
	"start_position_x start_position_y strength texture_mid_level texture_sample_radius thickness thickness_clamp thickness_vertex_group " +
	"thresh threshold time time_offset velocity_scale vertex_group_factor voxel_size wave_alignment wave_direction wave_scale wave_scale_min " +
	"width width_pct wind_velocity"

// integerProperties take an integer in every modifier of Blender 3.4 that has them.
const integerProperties = "count frame_end iterations levels material material_offset material_offset_rim min_vertices octree_depth particle_system_index " +
	"precision projector_count quality random_seed render_levels render_steps repeat_x repeat_y resolution sculpt_levels seed segments " +
	"spatial_size steps subsurf_levels viewport_resolution voxel_amount weight"

// uncheckedArgument returns the argument of a tool that the server passes on without converting it, or "".
func uncheckedArgument(tool string) string {
	switch tool {
	case "modeling_add_modifier":
		return "properties"
	case "scene_set_custom_property":
		return "property_value"
	}
	return ""
}

// MindsDecimalPoint reports whether 3 and 3.0 may have different effects at a path in a tool's arguments, such as properties, count.
func MindsDecimalPoint(tool string, path []string) bool {
	switch {
	case len(path) == 0 || path[0] != uncheckedArgument(tool):
		return false
	case path[0] == "properties":
		return len(path) > 1 && !hasWord(floatProperties, path[1])
	}
	return true
}

// NeedsInteger is MindsDecimalPoint for the places that are known to take only an integer.
func NeedsInteger(tool string, path []string) bool {
	return MindsDecimalPoint(tool, path) && path[0] == "properties" && hasWord(integerProperties, path[1])
}

// ExactNumbers yields the numbers and lists of a call for which MindsDecimalPoint holds, each with its path.
func ExactNumbers(tool string, params value.Value) iter.Seq2[[]string, value.Value] {
	return func(yield func([]string, value.Value) bool) {
		var visit func(path []string, v value.Value) bool
		visit = func(path []string, v value.Value) bool {
			for key, inner := range v.Entries() {
				if !visit(append(path[:len(path):len(path)], key), inner) {
					return false
				}
			}
			return !v.IsNumber() && v.Kind() != value.KindList || !MindsDecimalPoint(tool, path) || yield(path, v)
		}
		if argument := uncheckedArgument(tool); argument != "" {
			visit([]string{argument}, params.Field(argument))
		}
	}
}
