-- Submit rules for GPU jobs, written by Sluice. Write it anew when the nodes change.
--
-- To use it, add this line at the end of job_submit.lua, before any final "return". To undo that, remove the line.
--
--   slurm_job_submit = dofile("/etc/slurm/sluice_gpus.lua").after(slurm_job_submit)
--
-- If anything in here fails, the job is accepted as it is, and slurmctld's log tells why.

local site = {}

-- So that nodes which are nearly alike stay or go together.
local NEARLY = 1.1

local MAX_HOSTS = 200000

-- A user's list is expanded while slurmctld waits.
local MAX_USER_HOSTS = 20000

-- A job with one of these chooses its nodes in a way that the rule cannot follow, and is left alone.
local OWN_CHOICES = { "req_nodes", "features", "prefer", "reservation", "batch_features" }
local OWN_COUNTS = {
    "het_job_offset",
    "ntasks_per_core",
    "ntasks_per_socket",
    "ntasks_per_tres",
    "threads_per_core",
    "cores_per_socket",
    "sockets_per_node",
    "pn_min_tmp_disk",
    "core_spec",
}

local function text(value)
    return value ~= "" and value or nil
end

-- nil for each of Slurm's marks for "unset" and "infinite".
local function number(value)
    return value and value ~= slurm.NO_VAL16 and value ~= slurm.NO_VAL16 + 1 and value < slurm.NO_VAL and value or nil
end

local function positive(value)
    return value and value > 0 and value < slurm.NO_VAL and value or nil
end

-- --mem=0 states it too.
local function states_memory(job)
    return math.min(job.min_mem_per_node or slurm.NO_VAL, job.min_mem_per_cpu or slurm.NO_VAL) < slurm.NO_VAL
end

local function count(value)
    return positive(number(value))
end

-- The set of hosts in a list such as a,n[01-03,7].
local function expand(list, most)
    local hosts, made = {}, 0
    local function add(head, rest)
        local stem, ranges, tail = rest:match("^([^[]*)%[([^]]*)%](.*)$")
        if not stem then
            made = made + 1
            assert(made <= most, "a host list is too long")
            hosts[head .. rest] = true
            return
        end
        for range in ranges:gmatch("[^;]+") do
            local first, last = range:match("^(%d+)%-?(%d*)$")
            for n = tonumber(first), tonumber(last) or tonumber(first) do
                local digits = string.format("%d", n)
                add(head .. stem .. ("0"):rep(#first - #digits) .. digits, tail)
            end
        end
    end
    local items = list:gsub("%b[]", function(ranges)
        return (ranges:gsub(",", ";"))
    end)
    for item in items:gmatch("[^,%s]+") do
        add("", item)
    end
    return hosts
end

-- The GPUs in a request, in any version's spelling: gpu:2, gres:gpu:a100:2, gres/gpu, cpu=4,gres/gpu:a100=1.
local function gpus_in(request)
    local found = { count = 0 }
    for item in (request or ""):lower():gmatch("[^,]+") do
        local parts = {}
        for part in item:gsub("^gres[:/]", ""):gmatch("[^:=]+") do
            parts[#parts + 1] = part
        end
        local amount = #parts > 1 and parts[#parts]:match("^%d+$") and tonumber(table.remove(parts)) or 1
        if parts[1] == "gpu" and amount > 0 then
            found.other = found.other or found.count > 0
            found.untyped = found.untyped or not parts[2]
            found.count, found.type = found.count + amount, parts[2]
        elseif parts[1] ~= "cpu" and parts[1] ~= "none" and amount > 0 then
            found.other = true
            found.shared = found.shared or parts[1] == "shard" or parts[1] == "mps"
        end
    end
    return found
end

local function requests_of(job)
    return {
        job = gpus_in(job.tres_per_job),
        node = gpus_in(job.tres_per_node),
        socket = gpus_in(job.tres_per_socket),
        task = gpus_in(job.tres_per_task),
    }
end

local function any(requests, test)
    for _, request in pairs(requests) do
        if test(request) then
            return true
        end
    end
    return false
end

local function partitions_of(job, part_list)
    local names = {}
    for name in (job.partition or ""):gmatch("[^,]+") do
        names[#names + 1] = name
    end
    if #names == 0 then
        for name, partition in pairs(part_list) do
            if partition.flag_default == 1 then
                return { name }
            end
        end
    end
    return names
end

-- What the job lacks for a partition, or nil.
local function complaint(job, requests, name)
    local partition = site.partitions[name]
    if not partition then
        return nil
    end
    local has_gpu = any(requests, function(request)
        return request.count > 0 or request.shared
    end)
    local lacks_type = any(requests, function(request)
        return request.untyped
    end)
    local has_memory = text(job.mem_per_tres) or states_memory(job) or job.shared == 0
    if partition.requires_gpu and not has_gpu then
        return "The partition " .. name .. " is for GPU jobs. Add --gres=gpu:1, or choose another partition."
    elseif partition.requires_type and lacks_type then
        return "Name a GPU type, as in --gres=gpu:TYPE:1. To list them: sinfo -p " .. name .. " -o %G"
    elseif partition.requires_mem and not has_memory then
        return "Say how much memory the job needs, as in --mem=16G. In " .. name .. " the rest is kept for other jobs."
    end
    return nil
end

local function chooses_its_nodes(job, requests)
    for _, field in ipairs(OWN_CHOICES) do
        if text(job[field]) then
            return true
        end
    end
    for _, field in ipairs(OWN_COUNTS) do
        if number(job[field]) and (job[field] > 0 or field == "het_job_offset") then
            return true
        end
    end
    return job.shared == 0
        or job.contiguous == 1
        or requests.socket.count > 0
        or any(requests, function(request)
            return request.other
        end)
end

-- What the job needs on each node if it gets as few as it may. Its memory is nil if it is the node's, or not known.
local function shape_of(job, requests, partition, defaults)
    local tasks, per_node = positive(job.num_tasks), count(job.ntasks_per_node)
    if not tasks and requests.job.count > 0 and requests.task.count > 0 then
        tasks = math.ceil(requests.job.count / requests.task.count)
    end
    local nodes = math.max(positive(job.min_nodes) or 1, positive(partition.min_nodes) or 1)
    nodes = math.max(nodes, tasks and per_node and math.ceil(tasks / per_node) or 1)
    per_node = per_node or math.ceil((tasks or nodes) / nodes)
    if requests.job.count > 0 and requests.node.count > 0 then
        nodes = math.max(nodes, math.ceil(requests.job.count / requests.node.count))
    end
    local gpus = math.max(requests.node.count, math.ceil(requests.job.count / nodes), requests.task.count * per_node)

    local per_task = count(job.cpus_per_task)
    local per_gpu = positive(gpus_in(job.cpus_per_tres).count) or not per_task and positive(defaults.cpus_per_gpu) or 0
    local shape = {
        nodes = nodes,
        gpus = gpus,
        type = requests.node.type or requests.job.type or requests.task.type,
        cpus = math.max(per_gpu * gpus, (per_task or 1) * per_node, count(job.pn_min_cpus) or 1),
    }

    local stated_per_gpu = positive(gpus_in(job.mem_per_tres).count)
    if states_memory(job) then
        shape.mem, shape.mem_per_cpu = positive(job.min_mem_per_node), positive(job.min_mem_per_cpu)
    elseif stated_per_gpu or positive(defaults.mem_per_gpu) then
        shape.mem = (stated_per_gpu or defaults.mem_per_gpu) * gpus
    else
        shape.mem, shape.mem_per_cpu = positive(partition.def_mem_per_node), positive(partition.def_mem_per_cpu)
    end

    -- Slurm gives a job more CPUs where its memory is past MaxMemPerCPU.
    local most_per_cpu = positive(partition.max_mem_per_cpu)
    local mem = shape.mem or shape.mem_per_cpu and shape.mem_per_cpu * shape.cpus
    if most_per_cpu and mem and mem > most_per_cpu * shape.cpus then
        shape.cpus, shape.mem, shape.mem_per_cpu = math.ceil(mem / most_per_cpu), mem, nil
    end
    return shape
end

-- How far the job is past the tolerances on a kind of node, where 1 is just within; nil if it does not fit at all.
local function strain_of(shape, kind)
    local cpus = math.ceil(shape.cpus / kind.threads) * kind.threads
    local mem = shape.mem or (shape.mem_per_cpu or 0) * cpus
    if
        cpus > kind.cpus
        or mem > kind.mem
        or shape.gpus > (shape.type and (kind.types[shape.type] or 0) or kind.gpus)
    then
        return nil
    end
    local function strain(asked, has, percent)
        return percent == 0 and 0 or 100 * asked * kind.gpus / (percent * has * shape.gpus)
    end
    return math.max(strain(cpus, kind.cpus, site.cpu_percent), strain(mem, kind.mem, site.mem_percent))
end

local members = {}

-- The known nodes that a partition has now, by kind.
-- One that Slurm no longer has must not be named: the job would be refused.
local function groups_in(list)
    if not members[list] then
        local present, closed, groups = expand(list, MAX_HOSTS), expand(site.closed, MAX_HOSTS), {}
        for _, kind in ipairs(site.kinds) do
            local group, names, complete = { kind = kind, hosts = {}, size = 0 }, {}, true
            for host in pairs(expand(kind.nodes, MAX_HOSTS)) do
                if present[host] then
                    group.hosts[host], names[#names + 1] = not closed[host], host
                    group.size = group.size + (closed[host] and 0 or 1)
                else
                    complete = false
                end
            end
            table.sort(names)
            group.list = complete and kind.nodes or table.concat(names, ",")
            groups[#groups + 1] = group.size > 0 and group or nil
        end
        members[list] = groups
    end
    return members[list]
end

-- Marks each kind of node of one partition as needed or as ill-fitting.
-- The least strained are needed, up to enough nodes for the job.
local function judge(shape, groups, excluded, needed, ill)
    local able = {}
    for _, group in ipairs(groups) do
        local strain, size = strain_of(shape, group.kind), group.size
        for host in pairs(excluded) do
            size = size - (group.hosts[host] and 1 or 0)
        end
        able[#able + 1] = strain and size > 0 and { group = group, strain = strain, size = size } or nil
    end
    table.sort(able, function(one, other)
        return one.strain < other.strain
    end)
    local limit, nodes, least_mem = math.huge, 0, math.huge
    for _, one in ipairs(able) do
        nodes = nodes + one.size
        if nodes >= shape.nodes then
            limit = one.strain <= 1 and 1 or one.strain * NEARLY
            break
        end
    end
    for _, one in ipairs(able) do
        least_mem = one.strain <= limit and math.min(least_mem, one.group.kind.mem) or least_mem
    end
    local knows_mem = shape.mem or shape.mem_per_cpu
    for _, one in ipairs(able) do
        -- A job whose memory is not known may need a node that has more than those which stay.
        if one.strain <= limit or (not knows_mem and one.group.kind.mem > least_mem) then
            needed[one.group.kind] = true
        else
            ill[#ill + 1] = one.group
        end
    end
    return limit < math.huge
end

local function exclude_ill_fitting_nodes(job, requests, names, part_list)
    local excluded, needed, ill = expand(job.exc_nodes or "", MAX_USER_HOSTS), {}, {}
    for _, name in ipairs(names) do
        local partition = part_list[name]
        local shape = partition and site.partitions[name] and shape_of(job, requests, partition, site.partitions[name])
        -- A job that does not fit on so few nodes may spread over any.
        if
            not shape
            or shape.gpus == 0
            or site.partitions[name].whole_nodes
            or shape.cpus > (positive(partition.max_cpus_per_node) or math.huge)
            or not judge(shape, groups_in(partition.nodes or ""), excluded, needed, ill)
        then
            return
        end
    end
    local lists = { text(job.exc_nodes) }
    for _, group in ipairs(ill) do
        lists[#lists + 1] = not needed[group.kind] and group.list or nil
    end
    if #lists > 0 then
        job.exc_nodes = table.concat(lists, ",")
    end
end

local function apply(job, part_list)
    local requests, names = requests_of(job), partitions_of(job, part_list)
    for _, name in ipairs(names) do
        local message = complaint(job, requests, name)
        if message then
            slurm.log_user("%s", message)
            return slurm.ERROR
        end
    end
    if site.cpu_percent + site.mem_percent > 0 and not chooses_its_nodes(job, requests) then
        exclude_ill_fitting_nodes(job, requests, names, part_list)
    end
    return slurm.SUCCESS
end

return {
    -- Gives a slurm_job_submit that runs the site's own first, as that may choose the partition.
    after = function(own)
        return function(job, part_list, submit_uid)
            local status = own(job, part_list, submit_uid)
            if type(status) == "number" and status ~= slurm.SUCCESS then
                return status
            end
            local worked, result = pcall(apply, job, part_list)
            if not worked then
                slurm.log_info("sluice_gpus.lua accepted a job unchecked: %s", tostring(result))
            end
            return worked and result or slurm.SUCCESS
        end
    end,
}
